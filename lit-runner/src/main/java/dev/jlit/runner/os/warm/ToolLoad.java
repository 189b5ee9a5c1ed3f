package dev.jlit.runner.os.warm;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Lets a tool that has just been executed run its loader and all constructors, under audit. */
final class ToolLoad {
  /** A fork and its preparation cost about as much as a load of this length. */
  private static final long WORTH_HOLDING_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

  private static final long UNREADABLE_ADDRESS = 8;
  private static final int PROT_NONE = 0;
  private static final int PROT_READ = 1;

  /** glibc's {@code _start} is shorter than this. */
  private static final int START_BYTES = 64;

  private final Tracee tool;
  private final LoadAudit audit;
  private final VariableReads reads;
  private long afterLastCall;

  ToolLoad(Tracee tool, LoadAudit audit, VariableReads reads) {
    this.reads = reads;
    this.tool = tool;
    this.audit = audit;
  }

  /** Stops it at the first instruction of {@code main}, and returns its registers. */
  Registers runToMain(long entry, int argc, int variables) throws IOException {
    Registers first = tool.registers();
    long stack = first.stackPointer();
    long argv = stack + NativeBlock.WORD;
    // A constructor that reads an argument crashes, rather than going on with the wrong one.
    long[] arguments = new long[argc - 1];
    Arrays.fill(arguments, UNREADABLE_ADDRESS);
    MemoryWrites unreadable = new MemoryWrites();
    unreadable.addWords(argv + NativeBlock.WORD, arguments);
    tool.write(unreadable);
    int vectorWords = argc + variables + 3;
    long[] vectors = tool.readWords(stack, vectorWords);

    List<Mapping> mappings = Mapping.allOf(tool);
    // The clock is read from these pages with no system call. So that read crashes too.
    List<Mapping> clock = mappings.stream().filter(Mapping::isOfClock).toList();
    protect(clock, PROT_NONE);
    long envp = argv + (argc + 1L) * NativeBlock.WORD;
    reads.begin(tool, envp, Mapping.containing(first.programCounter(), mappings));
    long began = tool.processorNanos();
    runTo(entry);
    Registers atMain = runTo(findMain(entry, argv));
    if (tool.processorNanos() - began < WORTH_HOLDING_NANOS) {
      throw new MustStartCold(MustStartCold.Kind.NO_GAIN, "it reaches main quickly anyway");
    } else if (audit.blockedTraps()) {
      throw new MustStartCold("it blocks SIGTRAP as it loads");
    } else if ((int) atMain.parameter(0) != argc || atMain.parameter(1) != argv) {
      throw new MustStartCold("something else than glibc calls its main");
    } else if (atMain.parameter(2) != envp
        || !Arrays.equals(vectors, tool.readWords(stack, vectorWords))) {
      throw new MustStartCold("it changes its environment as it loads");
    }
    reads.end(tool);
    protect(clock, PROT_READ);
    tool.callThrough(afterLastCall - Registers.SYSCALL_INSTRUCTION_BYTES, atMain);
    tool.installCallLoop(first.programCounter()); // The loader's own start is over for good.
    return atMain;
  }

  /** No system call instruction is known before the load, so it writes one where the tool is. */
  private void protect(List<Mapping> mappings, int protection) throws IOException {
    Registers now = tool.registers();
    long here = now.programCounter();
    byte[] original = tool.read(here, Registers.SYSCALL_INSTRUCTION_BYTES);
    tool.write(here, Registers.systemCall());
    tool.callThrough(here, now);
    for (Mapping mapping : mappings) {
      tool.call(Syscall.MPROTECT, mapping.start(), mapping.bytes(), protection);
    }
    tool.write(here, original);
    tool.setRegisters(now.at(here, now.stackPointer()));
  }

  /** It needs no symbol: {@code _start} passes main, argc and argv to the first call it makes. */
  private long findMain(long entry, long argv) throws IOException {
    for (int steps = 0; steps < START_BYTES && tool.step(); steps++) {
      Registers now = tool.registers();
      if (now.programCounter() < entry || now.programCounter() >= entry + START_BYTES) {
        if (now.parameter(2) == argv) {
          return now.parameter(0);
        }
        break;
      }
    }
    throw new MustStartCold(MustStartCold.Kind.NO_GAIN, "it does not begin as a C program does");
  }

  private Registers runTo(long address) throws IOException {
    byte[] original = tool.read(address, Registers.breakpoint().length);
    tool.write(address, Registers.breakpoint());
    Tracee.Stop stop;
    do {
      stop = tool.resume();
    } while (observe(stop));
    Registers after = tool.registers();
    if (stop != Tracee.Stop.TRAP || !after.hitBreakpointAt(address)) {
      throw new MustStartCold("it reads its arguments or the clock, or gets a signal, as it loads");
    }
    tool.write(address, original);
    Registers before = after.at(address, after.stackPointer());
    tool.setRegisters(before);
    return before;
  }

  /** Says whether the load goes on after this stop. */
  private boolean observe(Tracee.Stop stop) throws IOException {
    if (stop != Tracee.Stop.SYSTEM_CALL) {
      return stop == Tracee.Stop.TRAP && reads.observeTrap(tool);
    }
    Tracee.SystemCall call = tool.systemCall();
    audit.observe(call);
    if (call.entering() && call.numberOrResult() == Syscall.ARCH_PRCTL.number) {
      reads.observeThreadSetup(tool);
    }
    afterLastCall = call.programCounter();
    return true;
  }
}
