package dev.jlit.runner.toolchain.kernels;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a cubin's {@code .debug_frame} says about one kernel. Optimized code has no other sign of a
 * stack that grows: ptxas and cuobjdump then give the kernel's own frame as if it were all.
 *
 * @param own the bytes of the kernel's own frame
 * @param callee those of the largest frame among the functions that lie within it
 * @param allocates whether it keeps a frame pointer, as it does only for {@code alloca}
 */
record CallFrames(int own, int callee, boolean allocates) {
  static final CallFrames NONE = new CallFrames(0, 0, false);

  /** {@code DW_CFA_def_cfa R1}, which the frame's size follows. */
  private static final String FRAME_SIZE = "\14\201\200\200\50";

  /** {@code DW_CFA_same_value R2}. */
  private static final String FRAME_POINTER = "\10\202\200\200\50";

  // Entries are 64-bit DWARF: a mark and a length, an id, and for a function its address and size.
  private static final int ID_AT = 12;
  private static final int ADDRESS_AT = 20;
  private static final int INSTRUCTIONS_AT = 36;

  /** By the index of the kernel's symbol. Its own entry comes before those of its functions. */
  static Map<Integer, CallFrames> read(Elf elf, Map<String, Elf.Section> sections)
      throws IOException {
    Map<Integer, CallFrames> kernels = new HashMap<>();
    Elf.Section section = sections.get(".debug_frame");
    if (section == null) {
      return kernels;
    }
    Map<Long, Integer> symbols = new HashMap<>();
    addRelocations(elf, sections.get(".rel.debug_frame"), 16, symbols);
    addRelocations(elf, sections.get(".rela.debug_frame"), 24, symbols);
    ByteBuffer table = elf.contents(section).readAll();
    String bytes = ISO_8859_1.decode(table.duplicate().rewind()).toString();
    boolean allocates = false;
    for (int at = 0, end; at + ADDRESS_AT <= table.limit() && table.getInt(at) == -1; at = end) {
      long length = table.getLong(at + 4);
      if (length < 0 || length > table.limit() - at - ID_AT) {
        throw Slice.damaged("the description of a stack frame is cut off");
      }
      end = at + ID_AT + (int) length;
      Integer symbol = symbols.get((long) at + ADDRESS_AT);
      if (table.getLong(at + ID_AT) == -1) {
        allocates = bytes.substring(at, end).contains(FRAME_POINTER);
      } else if (symbol != null && at + INSTRUCTIONS_AT <= end) {
        int size = frameSize(bytes.substring(at + INSTRUCTIONS_AT, end));
        kernels.merge(
            symbol, new CallFrames(size, 0, allocates), (first, next) -> first.calling(next.own));
      }
    }
    return kernels;
  }

  CallFrames calling(int frame) {
    return new CallFrames(own, Math.max(callee, frame), allocates);
  }

  /** A stack that leaves out a called function's frame is one that ptxas found no bound for. */
  void correct(KernelDraft kernel) {
    if (kernel.stack != null && (allocates || (callee > 0 && kernel.stack < own + callee))) {
      kernel.stack = Math.max(kernel.stack, own + callee);
      kernel.dynamicStack = true;
    }
  }

  private static void addRelocations(
      Elf elf, Elf.@Nullable Section section, int entryBytes, Map<Long, Integer> symbols)
      throws IOException {
    ByteBuffer table = section == null ? ByteBuffer.allocate(0) : elf.contents(section).readAll();
    for (int at = 0; at + entryBytes <= table.limit(); at += entryBytes) {
      symbols.put(table.getLong(at), table.getInt(at + 12));
    }
  }

  /** The size is in LEB128. */
  private static int frameSize(String instructions) {
    int found = instructions.indexOf(FRAME_SIZE);
    int size = 0;
    for (int at = found + FRAME_SIZE.length(), shift = 0;
        found >= 0 && at < instructions.length();
        at++, shift += 7) {
      size |= (instructions.charAt(at) & 0x7f) << shift;
      if (instructions.charAt(at) < 0x80) {
        break;
      }
    }
    return size;
  }
}
