package dev.jlit.runner.os.warm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A tool that has loaded its libraries and stands at its entry point, with no descriptor but its
 * {@link DescriptorSocket}. Only the thread that loaded it may use it.
 */
final class HeldTool {
  static final int PR_SET_MM = 35;

  /** What {@code ps} shows after the tool's name. The tool itself cannot read these. */
  private static final List<String> LABEL = List.of("is", "held", "by", "jlit");

  /** A number that memory seldom holds by chance, so that a copy of it can be recognised. */
  private static final int ARGC = 467;

  private static final long UNREADABLE_ADDRESS = 8;
  private static final int AT_ENTRY = 9;
  private static final int AT_RANDOM = 25;
  private static final int PR_SET_MM_MAP = 14;
  private static final int MM_MAP_BYTES = 104;
  private static final int PAGE_BYTES = 4096;
  private static final int STACK_JITTER_BYTES = 8 << 10;
  private static final int HEAP_JITTER_PAGES = 1 << 10;

  /**
   * As glibc's fork, but with CLONE_PTRACE and CLONE_PARENT. No handler of pthread_atfork runs,
   * since the tool is not to know.
   */
  private static final int CLONE_FLAGS = 0x2000 | 0x8000 | 0x200000 | 0x1000000 | 17;

  private final Tracee holder;
  private final DescriptorSocket socket;
  private final LoadAudit audit;
  private final long[] auxiliary;
  private final Registers atEntry;
  private final StartupPointers pointers;
  private final long blockedSignals;
  private final long[] layout;

  /** Turns a process that has just been spawned into the tool. */
  HeldTool(Tracee holder, DescriptorSocket socket, ToolKey key, LoadedFiles files)
      throws IOException {
    this.holder = holder;
    this.socket = socket;
    List<String> argv = new ArrayList<>(List.of(key.name()));
    argv.addAll(LABEL);
    argv.addAll(Collections.nCopies(ARGC - argv.size(), ""));
    HolderProcess.execute(holder, socket, key, argv);
    auxiliary = Tracee.toWords(holder.readProc("auxv"));
    audit = new LoadAudit(holder, files);
    atEntry = load(key.environment().size());
    pointers = new StartupPointers(holder, atEntry.stackPointer(), ARGC, key, audit.heapEnd());
    blockedSignals = holder.blockedSignals();
    holder.blockSignals(Tracee.ALL_SIGNALS);
    layout = readLayout();
    for (int standard = 0; standard < DescriptorSocket.DESCRIPTOR; standard++) {
      holder.call(Syscall.CLOSE, standard);
    }
    String[] open = new File(holder.proc("fd")).list();
    if (open == null || open.length != 1 || audit.tidAddress() == 0) {
      throw new MustStartCold("it keeps a file open as it loads");
    }
  }

  /** Makes a stopped copy, which is no command yet. */
  Tracee fork() throws IOException {
    return holder.copy(Registers.cloneArguments(CLONE_FLAGS, audit.tidAddress()));
  }

  /** Puts a copy in the state in which the command would have reached the entry point. */
  void prepare(Tracee child, CommandText text, int[] descriptors) throws IOException {
    child.await();
    // Copies share the libraries' addresses, but a test that compares two runs to find an order
    // that depends on pointers must still see different ones.
    ThreadLocalRandom random = ThreadLocalRandom.current();
    long ceiling = atEntry.stackPointer() - random.nextInt(STACK_JITTER_BYTES);
    long heapEnd =
        (audit.heapEnd() & -PAGE_BYTES) + (1L + random.nextInt(HEAP_JITTER_PAGES)) * PAGE_BYTES;
    InitialStack stack = new InitialStack(text, auxiliary, ceiling);
    for (NativeBlock block : stack.blocks()) {
      child.write(block);
    }
    pointers.redirect(child, stack, text.arguments().size(), heapEnd);
    child.writeWords(auxiliaryValue(AT_RANDOM), random.nextLong(), random.nextLong());

    long room = stack.pointer() - DescriptorSocket.MESSAGE_BYTES;
    socket.deliver(descriptors, child, room);
    child.call(Syscall.CLOSE, DescriptorSocket.DESCRIPTOR);
    child.call(Syscall.CHDIR, stack.folder());
    child.call(Syscall.SET_ROBUST_LIST, audit.robustList());
    // The kernel finds the heap, and what /proc shows as cmdline and environ, by these addresses.
    child.writeWords(
        room,
        layout[0],
        layout[1],
        layout[2],
        layout[3],
        layout[4],
        heapEnd,
        stack.pointer(),
        stack.argumentsStart(),
        stack.argumentsEnd(),
        stack.argumentsEnd(),
        stack.variablesEnd(),
        0,
        NativeBlock.pair(0, -1));
    child.call(Syscall.PRCTL, PR_SET_MM, PR_SET_MM_MAP, room, MM_MAP_BYTES);
    child.setRegisters(atEntry.at(atEntry.programCounter(), stack.pointer()));
    child.blockSignals(blockedSignals);
  }

  /** Lets the loader and the libraries' constructors run, and returns the registers they leave. */
  private Registers load(int variables) throws IOException {
    long entry = auxiliaryValue(AT_ENTRY);
    byte[] original = holder.read(entry, Registers.breakpoint().length);
    holder.write(entry, Registers.breakpoint());
    long stack = holder.registers().stackPointer();
    // A constructor that reads an argument crashes, rather than going on with the wrong one.
    long[] arguments = new long[ARGC - 1];
    Arrays.fill(arguments, UNREADABLE_ADDRESS);
    holder.writeWords(stack + 2 * NativeBlock.WORD, arguments);
    int vectorWords = ARGC + variables + 3;
    long[] vectors = holder.readWords(stack, vectorWords);
    long afterLastCall = 0;
    Tracee.Stop stop;
    while ((stop = holder.resume()) == Tracee.Stop.SYSTEM_CALL) {
      Tracee.SystemCall call = holder.systemCall();
      audit.observe(call);
      afterLastCall = call.programCounter();
    }
    Registers registers = holder.registers();
    if (stop != Tracee.Stop.TRAP || !registers.hitBreakpointAt(entry)) {
      throw new MustStartCold("it reads its arguments, or gets a signal, as it loads");
    } else if (!Arrays.equals(vectors, holder.readWords(stack, vectorWords))) {
      throw new MustStartCold("it changes its environment as it loads");
    }
    holder.write(entry, original);
    holder.callThrough(afterLastCall - Registers.SYSCALL_INSTRUCTION_BYTES, registers);
    return registers.at(entry, stack);
  }

  /** The bounds of its code and data, and the start of its heap. */
  private long[] readLayout() throws IOException {
    String stat = new String(holder.readProc("stat"), ISO_8859_1);
    String[] fromThird = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
    long[] fields = {26, 27, 45, 46, 47};
    for (int i = 0; i < fields.length; i++) {
      fields[i] = Long.parseLong(fromThird[(int) fields[i] - 3]);
    }
    return fields;
  }

  private long auxiliaryValue(int type) throws MustStartCold {
    for (int i = 0; i + 1 < auxiliary.length; i += 2) {
      if (auxiliary[i] == type) {
        return auxiliary[i + 1];
      }
    }
    throw new MustStartCold("the kernel gave it no auxiliary value " + type);
  }
}
