package dev.jlit.runner.os.warm;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;

/** The general registers of a stopped x86-64 process, and what else depends on that processor. */
final class Registers {
  /** Java's name for the processor. */
  static final String ARCHITECTURE = "amd64";

  /** The file name of glibc's dynamic loader. */
  static final String LOADER = "ld-linux-x86-64.so.2";

  static final int ELF_MACHINE = 62;
  static final int COUNT = 27;
  static final int SYSCALL_INSTRUCTION_BYTES = 2;

  static final int CALL_LOOP_BYTES = callLoop().length;

  private static final byte INT3 = (byte) 0xCC;

  // Places in the kernel's user_regs_struct.
  private static final int RAX = 10;
  private static final int ORIG_RAX = 15;
  private static final int RIP = 16;
  private static final int RSP = 19;
  private static final int[] ARGUMENTS = {14, 13, 12, 7, 9, 8};
  private static final int[] PARAMETERS = {14, 13, 12};

  private final long[] values;

  Registers(long[] values) {
    this.values = values;
  }

  static byte[] breakpoint() {
    return new byte[] {INT3};
  }

  static byte[] systemCall() {
    return new byte[] {0x0F, 0x05};
  }

  /**
   * The instructions that take calls from the stack, each a number and five arguments, and make
   * them. They end in a breakpoint, after a call that fails or at a negative number.
   */
  static byte[] callLoop() {
    return HexFormat.of()
        .parseHex(
            "585f5e5a415a4158" // pop rax, rdi, rsi, rdx, r10 and r8
                + "85c07807" // test eax, and if negative go to the end
                + "0f05" // syscall
                + "4885c079ed" // test rax, and unless negative go to the start
                + "cc");
  }

  /** The instructions that make a system call with two arguments. */
  static byte[] codeOf(Syscall call, int first, int second) {
    ByteBuffer code = ByteBuffer.allocate(17).order(ByteOrder.LITTLE_ENDIAN);
    code.put((byte) 0xB8).putInt(call.number); // mov eax
    code.put((byte) 0xBF).putInt(first); // mov edi
    code.put((byte) 0xBE).putInt(second); // mov esi
    return code.put(systemCall()).array();
  }

  /** The arguments of {@code clone}, whose order differs between processors. */
  static long[] cloneArguments(long flags, long childTidAddress) {
    return new long[] {flags, 0, 0, childTidAddress, 0};
  }

  long[] values() {
    return values;
  }

  long programCounter() {
    return values[RIP];
  }

  long stackPointer() {
    return values[RSP];
  }

  long result() {
    return values[RAX];
  }

  /** One of the first three parameters of a function that is about to begin. */
  long parameter(int index) {
    return values[PARAMETERS[index]];
  }

  /** These registers, with other parameters for the function that is about to begin. */
  Registers withParameters(long... parameters) {
    long[] changed = values.clone();
    for (int i = 0; i < parameters.length; i++) {
      changed[PARAMETERS[i]] = parameters[i];
    }
    return new Registers(changed);
  }

  boolean hitBreakpointAt(long address) {
    return values[RIP] == address + 1;
  }

  /** These registers, set to go on elsewhere and to drop any system call that was under way. */
  Registers at(long programCounter, long stackPointer) {
    long[] changed = values.clone();
    changed[RIP] = programCounter;
    changed[RSP] = stackPointer;
    changed[ORIG_RAX] = -1;
    return new Registers(changed);
  }

  /** These registers, set to make a call through the system call instruction at the address. */
  Registers calling(long instruction, Syscall call, long... arguments) {
    Registers changed = at(instruction, stackPointer());
    changed.values[RAX] = call.number;
    for (int i = 0; i < ARGUMENTS.length; i++) {
      changed.values[ARGUMENTS[i]] = i < arguments.length ? arguments[i] : 0;
    }
    return changed;
  }
}
