package dev.jlit.runner.os.warm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A child of the JVM under ptrace, which is stopped between the calls of these methods. Only the
 * thread that attached may call them, and the child dies with that thread.
 */
final class Tracee implements AutoCloseable {
  /** Why it stopped. */
  enum Stop {
    SYSTEM_CALL,
    EXEC,
    TRAP,
    OTHER
  }

  /** A system call that it is about to make or, with a result, has made. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record SystemCall(boolean entering, long programCounter, long numberOrResult, long[] arguments) {}

  /** Every signal but the one that single steps raise, which the kernel would reset if blocked. */
  static final long ALL_SIGNALS = ~(1L << 4);

  static final int SEIZE = 0x4206;

  private static final int PEEKDATA = 2;
  private static final int PEEKUSER = 3;
  private static final int POKEUSER = 6;
  private static final int CONT = 7;
  private static final int SINGLESTEP = 9;
  private static final int DETACH = 17;
  private static final int SYSCALL = 24;
  private static final int SYSEMU_SINGLESTEP = 32;
  private static final int GETREGSET = 0x4204;
  private static final int SETREGSET = 0x4205;
  private static final int INTERRUPT = 0x4207;
  private static final int GETSIGMASK = 0x420a;
  private static final int SETSIGMASK = 0x420b;
  private static final int GET_SYSCALL_INFO = 0x420e;
  private static final int TRACESYSGOOD_TRACEEXEC_EXITKILL = 1 | 1 << 4 | 1 << 20;
  private static final int NT_PRSTATUS = 1;
  private static final int SIGTRAP = 5;
  private static final int CPUCLOCK_SCHED = 2;
  private static final int PAGE_BYTES = 4096;

  private final Pid pid;
  private @Nullable RandomAccessFile memory;
  private @Nullable Registers template;
  private long instruction;
  private long callLoop;
  private long breakpoints;
  private boolean detached;

  Tracee(Pid pid) {
    this.pid = pid;
  }

  /** Attaches, and stops it where it can be made to {@link #call}. */
  void seize() throws IOException {
    if (Libc.attempt(Syscall.PTRACE, SEIZE, pid.number(), 0, TRACESYSGOOD_TRACEEXEC_EXITKILL) < 0) {
      throw MustStartCold.removable("this system does not allow ptrace");
    }
    ptrace(INTERRUPT, 0, 0);
    await();
    Stop stop;
    do {
      stop = resume();
    } while (stop != Stop.SYSTEM_CALL || !systemCall().entering);
    Registers now = registers();
    setRegisters(now.at(now.programCounter(), now.stackPointer()));
    resume();
    callThrough(now.programCounter() - Registers.SYSCALL_INSTRUCTION_BYTES, now);
  }

  /** Names a system call instruction of its own, and the registers, that later calls use. */
  void callThrough(long address, Registers registers) {
    instruction = address;
    template = registers;
  }

  /** Makes it clone itself with flags under which the copy is traced, and a child of the JVM. */
  Tracee copy(long... cloneArguments) throws IOException {
    Tracee copy = new Tracee(Pid.ofChild((int) call(Syscall.CLONE, cloneArguments)));
    copy.instruction = instruction;
    copy.callLoop = callLoop;
    copy.template = template;
    return copy;
  }

  /** Makes it carry out a system call, which must succeed. */
  long call(Syscall call, long... arguments) throws IOException {
    prepare(call, arguments);
    while (true) {
      ptrace(SINGLESTEP, 0, 0);
      // Any other stop is job control, which is not for a process that has not begun.
      if (await() == Stop.TRAP) {
        Registers after = registers();
        if (after.programCounter() != instruction + Registers.SYSCALL_INSTRUCTION_BYTES) {
          throw new MustStartCold("it did not make the system call " + call);
        }
        return Libc.checked(call, after.result());
      }
    }
  }

  /** Puts {@link Registers#callLoop} in the place of code that will never run again. */
  void installCallLoop(long address) throws IOException {
    write(address, Registers.callLoop());
    callLoop = address;
  }

  /** Lets it make the calls of a {@link CallList}, and returns its registers after the last. */
  Registers runCallLoop(long rows) throws IOException {
    setRegisters(Objects.requireNonNull(template).at(callLoop, rows));
    do {
      ptrace(CONT, 0, 0);
    } while (await() != Stop.TRAP);
    Registers after = registers();
    if (!after.hitBreakpointAt(callLoop + Registers.CALL_LOOP_BYTES - 1)) {
      throw new MustStartCold("it did not make its system calls");
    }
    return after;
  }

  /** Makes it run another program, and stops it before that program's first instruction. */
  void execute(long path, long argv, long envp) throws IOException {
    prepare(Syscall.EXECVE, path, argv, envp);
    if (resume() != Stop.SYSTEM_CALL || resume() != Stop.EXEC || resume() != Stop.SYSTEM_CALL) {
      throw new MustStartCold("it could not be executed");
    }
    closeMemory();
  }

  /** Lets it run to its next system call or signal. */
  Stop resume() throws IOException {
    ptrace(SYSCALL, 0, 0);
    return await();
  }

  /** Lets it carry out one instruction. False if that is a system call, which is not made. */
  boolean step() throws IOException {
    ptrace(SYSEMU_SINGLESTEP, 0, 0);
    return await() == Stop.TRAP;
  }

  /**
   * Steps on until the function on whose stack the byte lies has returned. False if it hits a
   * breakpoint before that, as by touching the byte, or takes a system call or more steps than
   * these.
   */
  boolean leavesUnread(long address, int maxSteps) throws IOException {
    if (address < registers().stackPointer()) {
      return false;
    }
    setBreakpoint(Breakpoint.RANDOM_BYTE, address);
    for (int steps = 0; steps < maxSteps && step() && takeHits().isEmpty(); steps++) {
      if (registers().stackPointer() > address) {
        clearBreakpoint(Breakpoint.RANDOM_BYTE);
        return true;
      }
    }
    return false;
  }

  void setBreakpoint(Breakpoint breakpoint, long address) throws IOException {
    ptrace(POKEUSER, breakpoint.placeOfAddress(), address);
    ptrace(POKEUSER, Breakpoint.CONTROL, breakpoints | breakpoint.controlBits());
    breakpoints |= breakpoint.controlBits();
  }

  void clearBreakpoint(Breakpoint breakpoint) throws IOException {
    if ((breakpoints & breakpoint.controlBits()) != 0) {
      breakpoints &= ~breakpoint.controlBits();
      ptrace(POKEUSER, Breakpoint.CONTROL, breakpoints);
    }
  }

  /** The hardware breakpoints that have caused this stop. Ask once. */
  Set<Breakpoint> takeHits() throws IOException {
    Set<Breakpoint> hits = new HashSet<>();
    long status = breakpoints == 0 ? 0 : peek(PEEKUSER, Breakpoint.STATUS);
    for (Breakpoint breakpoint : Breakpoint.values()) {
      if (breakpoint.isHitIn(status)) {
        hits.add(breakpoint);
      }
    }
    if (!hits.isEmpty()) {
      ptrace(POKEUSER, Breakpoint.STATUS, 0);
    }
    return hits;
  }

  /** For a few words, this is quicker than opening its memory. */
  long peekWord(long address) throws IOException {
    return peek(PEEKDATA, address);
  }

  private long peek(int request, long address) throws IOException {
    NativeBlock block = NativeBlock.scratch();
    long word = block.room(1);
    ptrace(request, address, word);
    return block.wordAt(word);
  }

  /** The processor time that it has used. */
  long processorNanos() throws IOException {
    return Libc.nanosOf(~pid.number() << 3 | CPUCLOCK_SCHED);
  }

  Stop await() throws IOException {
    return switch (pid.awaitStop()) {
      case SIGTRAP | 0x80 -> Stop.SYSTEM_CALL;
      case SIGTRAP | 4 << 8 -> Stop.EXEC;
      case SIGTRAP -> Stop.TRAP;
      default -> Stop.OTHER;
    };
  }

  /** Lets it go its own way. From here on, closing this leaves it alone. */
  Pid detach() throws IOException {
    ptrace(DETACH, 0, 0);
    detached = true;
    return pid;
  }

  SystemCall systemCall() throws IOException {
    NativeBlock block = NativeBlock.scratch();
    long info = block.room(10);
    ptrace(GET_SYSCALL_INFO, 10L * NativeBlock.WORD, info);
    long[] words = block.wordsAt(info, 10);
    return new SystemCall(
        (words[0] & 0xff) == 1, words[1], words[3], Arrays.copyOfRange(words, 4, 10));
  }

  Registers registers() throws IOException {
    NativeBlock block = NativeBlock.scratch();
    long values = block.room(Registers.COUNT);
    ptrace(GETREGSET, NT_PRSTATUS, block.words(values, Registers.COUNT * NativeBlock.WORD));
    return new Registers(block.wordsAt(values, Registers.COUNT));
  }

  void setRegisters(Registers registers) throws IOException {
    NativeBlock block = NativeBlock.scratch();
    long values = block.words(registers.values());
    ptrace(SETREGSET, NT_PRSTATUS, block.words(values, Registers.COUNT * NativeBlock.WORD));
  }

  long blockedSignals() throws IOException {
    NativeBlock block = NativeBlock.scratch();
    long mask = block.room(1);
    ptrace(GETSIGMASK, NativeBlock.WORD, mask);
    return block.wordAt(mask);
  }

  void blockSignals(long mask) throws IOException {
    ptrace(SETSIGMASK, NativeBlock.WORD, NativeBlock.scratch().words(mask));
  }

  byte[] read(long address, int count) throws IOException {
    byte[] bytes = new byte[count];
    memoryAt(address).readFully(bytes);
    return bytes;
  }

  long[] readWords(long address, int count) throws IOException {
    return toWords(read(address, count * NativeBlock.WORD));
  }

  /** A path, which is no longer than a page. */
  String readString(long address) throws IOException {
    byte[] bytes = new byte[PAGE_BYTES + 1];
    memoryAt(address).read(bytes, 0, PAGE_BYTES);
    int length = 0;
    while (bytes[length] != 0) {
      length++;
    }
    return new String(bytes, 0, length, UTF_8);
  }

  /** Also where it could not write itself. */
  void write(long address, byte[] bytes) throws IOException {
    memoryAt(address).write(bytes);
  }

  void write(MemoryWrites writes) throws IOException {
    writes.applyTo(pid);
  }

  /** The path of one of its files in /proc. */
  String proc(String name) {
    return "/proc/" + pid.number() + "/" + name;
  }

  byte[] readProc(String name) throws IOException {
    try (FileInputStream file = new FileInputStream(proc(name))) {
      return file.readAllBytes();
    }
  }

  static long[] toWords(byte[] bytes) {
    long[] words = new long[bytes.length / NativeBlock.WORD];
    ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder()).asLongBuffer().get(words);
    return words;
  }

  /** Kills it, unless it was detached. */
  @Override
  public void close() {
    if (!detached) {
      pid.killAndReap();
    }
    closeMemory();
  }

  private void prepare(Syscall call, long... arguments) throws IOException {
    if (template == null) {
      throw new IllegalStateException("not seized");
    }
    setRegisters(template.calling(instruction, call, arguments));
  }

  private void ptrace(int request, long address, long data) throws MustStartCold {
    Libc.call(Syscall.PTRACE, request, pid.number(), address, data);
  }

  private RandomAccessFile memoryAt(long address) throws IOException {
    if (memory == null) {
      memory = new RandomAccessFile(proc("mem"), "rw");
    }
    memory.seek(address);
    return memory;
  }

  private void closeMemory() {
    try {
      if (memory != null) {
        memory.close();
      }
    } catch (IOException nothingWasBuffered) {
      // Its descriptor is closed all the same.
    }
    memory = null;
  }
}
