package dev.jlit.runner.toolchain.kernels;

import dev.jlit.runner.toolchain.kernels.VendorTools.Tool;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads NVIDIA's binaries. cuobjdump gives the resources and unpacks the cubins. A kernel's size,
 * launch bounds and frame are read from those, since {@code cuobjdump -elf} takes minutes to print
 * them for a library.
 */
final class Cubins {
  private static final Pattern EXTRACTED =
      Pattern.compile("Extracting ELF file +\\d+: (.*\\.(sm_\\w+)\\.cubin)");
  private static final Pattern USAGE =
      Pattern.compile(
          " +REG:(\\d{1,9}) STACK:(\\d{1,9}|UNKNOWN) SHARED:(\\d{1,9}) LOCAL:(\\d{1,9})");
  private static final String FUNCTION = " Function ";

  /** The bit of {@code st_other} that cuobjdump calls STO_ENTRY. */
  private static final int ENTRY = 0x10;

  // The attributes that cuobjdump calls EIATTR_MAX_THREADS, _REQNTID and _FRAME_SIZE.
  private static final int MAX_THREADS = 0x05;
  private static final int REQUIRED_THREADS = 0x10;
  private static final int FRAME_SIZE = 0x11;

  /** The format of an attribute whose value follows it. */
  private static final int SIZED = 4;

  private record Attribute(int kind, ByteBuffer value) {}

  private final List<Map<String, KernelDraft>> usages = new ArrayList<>();
  private final OptionalInt blockSize;
  private String function = "";

  private Cubins(OptionalInt blockSize) {
    this.blockSize = blockSize;
  }

  static List<KernelDraft> read(Path file, VendorTools tools, Path scratch, OptionalInt blockSize)
      throws IOException {
    Cubins cubins = new Cubins(blockSize);
    tools.run(Tool.CUOBJDUMP, List.of("-res-usage", file.toString()), scratch, cubins::readUsage);
    if (cubins.usages.isEmpty()) {
      return List.of();
    }
    Path folder = Files.createDirectory(scratch.resolve("cubins of " + file.getFileName()));
    Map<Path, String> architectures = new LinkedHashMap<>();
    tools.run(
        Tool.CUOBJDUMP,
        List.of("-xelf", "all", file.toString()),
        folder,
        line -> {
          Matcher extracted = EXTRACTED.matcher(line);
          if (extracted.matches()) {
            architectures.put(folder.resolve(extracted.group(1)), extracted.group(2));
          }
        });
    if (architectures.size() != cubins.usages.size()) {
      throw new IOException(
          "cuobjdump lists %d cubins, but unpacks %d"
              .formatted(cubins.usages.size(), architectures.size()));
    }
    List<KernelDraft> kernels = new ArrayList<>();
    int index = 0;
    for (Map.Entry<Path, String> cubin : architectures.entrySet()) {
      try (FileChannel channel = FileChannel.open(cubin.getKey())) {
        Elf elf = Elf.read(Slice.of(channel));
        for (KernelDraft kernel :
            cubins.complete(cubins.usages.get(index++), elf, cubin.getValue())) {
          kernel.image = cubin.getKey();
          kernels.add(kernel);
        }
      }
    }
    return kernels;
  }

  static boolean isKernel(Elf.Symbol symbol) {
    return symbol.isFunction() && (symbol.other() & ENTRY) != 0;
  }

  private void readUsage(String line) {
    if (line.equals(" Common:")) {
      usages.add(new HashMap<>());
    } else if (line.startsWith(FUNCTION) && line.endsWith(":")) {
      function = line.substring(FUNCTION.length(), line.length() - 1).intern();
    } else if (line.startsWith("  REG:") && !usages.isEmpty()) {
      Matcher usage = USAGE.matcher(line);
      if (usage.lookingAt()) {
        KernelDraft kernel = new KernelDraft(function, null);
        kernel.registers = Integer.parseInt(usage.group(1));
        kernel.dynamicStack = usage.group(2).equals("UNKNOWN");
        kernel.stack =
            (kernel.dynamicStack ? 0 : Integer.parseInt(usage.group(2)))
                + Integer.parseInt(usage.group(4));
        kernel.shared = Integer.parseInt(usage.group(3));
        usages.get(usages.size() - 1).put(function, kernel);
      }
    }
  }

  /** The kernels among a cubin's functions, with the figures that cuobjdump does not give. */
  private List<KernelDraft> complete(
      Map<String, KernelDraft> functions, Elf elf, String architecture) throws IOException {
    Map<String, Elf.Section> sections = new HashMap<>();
    elf.sections().forEach(section -> sections.put(section.name(), section));
    Map<Integer, Integer> frames = new HashMap<>();
    for (Attribute attribute : attributes(elf, sections, ".nv.info")) {
      if (attribute.kind == FRAME_SIZE && attribute.value.limit() >= 8) {
        frames.put(attribute.value.getInt(0), attribute.value.getInt(4));
      }
    }
    Map<Integer, CallFrames> calls = CallFrames.read(elf, sections);
    List<KernelDraft> kernels = new ArrayList<>();
    for (Elf.Symbol symbol : elf.symbols()) {
      if (!isKernel(symbol)) {
        continue;
      }
      KernelDraft kernel = functions.get(symbol.name());
      if (kernel == null || kernel.stack == null || kernel.shared == null) {
        throw new IOException("cuobjdump gives no resources for " + symbol.name());
      }
      kernel.architecture = architecture;
      kernel.codeSize = (int) symbol.size();
      kernel.unlinked = elf.relocatable();
      if (kernel.unlinked || kernel.dynamicStack) {
        kernel.stack += frames.getOrDefault(symbol.index(), 0); // cuobjdump says 0 for these.
      }
      calls.getOrDefault(symbol.index(), CallFrames.NONE).correct(kernel);
      // From sm_90 on, cuobjdump counts the driver's part, which ptxas and the runtime do not.
      if (NvidiaOccupancy.capability(architecture) >= 90
          && !kernel.unlinked
          && kernel.shared >= NvidiaOccupancy.RESERVED_SHARED) {
        kernel.shared -= NvidiaOccupancy.RESERVED_SHARED;
      }
      kernel.occupancy =
          NvidiaOccupancy.of(
              kernel, blockSize(attributes(elf, sections, ".nv.info." + symbol.name())));
      kernels.add(kernel);
    }
    return kernels;
  }

  private OptionalInt blockSize(List<Attribute> attributes) {
    for (Attribute bound : attributes) {
      if ((bound.kind == MAX_THREADS || bound.kind == REQUIRED_THREADS)
          && bound.value.limit() >= 12) {
        int threads = bound.value.getInt(0) * bound.value.getInt(4) * bound.value.getInt(8);
        int wanted = bound.kind == MAX_THREADS ? blockSize.orElse(threads) : threads;
        return OptionalInt.of(Math.max(1, Math.min(Math.min(threads, wanted), 1024)));
      }
    }
    return blockSize;
  }

  /** Each has a byte for its format, one for its kind, and two for a value or for its length. */
  private static List<Attribute> attributes(Elf elf, Map<String, Elf.Section> sections, String name)
      throws IOException {
    Elf.Section section = sections.get(name);
    List<Attribute> attributes = new ArrayList<>();
    ByteBuffer info = section == null ? ByteBuffer.allocate(0) : elf.contents(section).readAll();
    for (int at = 0, length; at + 4 <= info.limit(); at += 4 + length) {
      length = info.get(at) == SIZED ? info.getChar(at + 2) : 0;
      if (at + 4 + length > info.limit()) {
        throw Slice.damaged("an attribute of a kernel is cut off");
      }
      attributes.add(
          new Attribute(info.get(at + 1), info.slice(at + 4, length).order(info.order())));
    }
    return attributes;
  }
}
