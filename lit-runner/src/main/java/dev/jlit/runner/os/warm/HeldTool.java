package dev.jlit.runner.os.warm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A tool that has run its constructors and stands at {@code main}, with no descriptor but its
 * {@link DescriptorSocket}. Only the thread that loaded it may use it.
 */
final class HeldTool {
  static final int PR_SET_MM = 35;

  /** What {@code ps} shows after the tool's name. The tool itself cannot read these. */
  private static final List<String> LABEL = List.of("is", "held", "by", "jlit");

  /** A number that memory seldom holds by chance, so that a copy of it can be recognised. */
  private static final int ARGC = 467;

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
  private final Registers atMain;

  /** The frames of the functions that call main, which a backtrace shows. */
  private final byte[] frames;

  private final StartupPointers pointers;
  private final long blockedSignals;
  private final long[] layout;

  /** Turns a process that has just been spawned into the tool. */
  HeldTool(
      Tracee holder, DescriptorSocket socket, ToolKey key, LoadedFiles files, VariableReads reads)
      throws IOException {
    this.holder = holder;
    this.socket = socket;
    List<String> argv = new ArrayList<>(List.of(key.name()));
    argv.addAll(LABEL);
    argv.addAll(Collections.nCopies(ARGC - argv.size(), ""));
    HolderProcess.execute(holder, socket, key, argv);
    auxiliary = Tracee.toWords(holder.readProc("auxv"));
    audit = new LoadAudit(holder, files);
    long stack = holder.registers().stackPointer();
    atMain =
        new ToolLoad(holder, audit, reads)
            .runToMain(auxiliaryValue(AT_ENTRY), ARGC, key.environment().size());
    for (String name : ToolKey.VARIABLES_OF_A_TEST) {
      if (reads.askedFor(name)) {
        throw new MustStartCold("it reads a variable of one test as it loads");
      }
    }
    frames = holder.read(atMain.stackPointer(), (int) (stack - atMain.stackPointer()));
    pointers = new StartupPointers(holder, stack, ARGC, key, audit.heapEnd());
    blockedSignals = holder.blockedSignals();
    holder.blockSignals(Tracee.ALL_SIGNALS);
    layout = readLayout();
    closeStandardStreams();
    String[] open = new File(holder.proc("fd")).list();
    if (open == null || open.length != 1) {
      throw new MustStartCold("it keeps a file open as it loads");
    }
  }

  /** Gives it one of our descriptors as its standard streams, and returns one's number. */
  int lend(int descriptor) throws IOException {
    long room = atMain.stackPointer() - DescriptorSocket.MESSAGE_BYTES;
    socket.deliver(new int[] {descriptor, descriptor, descriptor}, holder, room);
    return 0;
  }

  void closeStandardStreams() throws IOException {
    for (int standard = 0; standard < DescriptorSocket.DESCRIPTOR; standard++) {
      holder.call(Syscall.CLOSE, standard);
    }
  }

  /** Makes a stopped copy, which is no command yet. */
  Tracee fork() throws IOException {
    return holder.copy(Registers.cloneArguments(CLONE_FLAGS, audit.tidAddress()));
  }

  /** Puts a copy in the state in which the command would have reached main. */
  void prepare(Tracee child, CommandText text, int[] descriptors) throws IOException {
    // Copies share the libraries' addresses, but a test that compares two runs to find an order
    // that depends on pointers must still see different ones.
    ThreadLocalRandom random = ThreadLocalRandom.current();
    long ceiling = atMain.stackPointer() - random.nextInt(STACK_JITTER_BYTES);
    long heapEnd =
        (audit.heapEnd() & -PAGE_BYTES) + (1L + random.nextInt(HEAP_JITTER_PAGES)) * PAGE_BYTES;
    InitialStack stack = new InitialStack(text, auxiliary, ceiling);
    MemoryWrites writes = new MemoryWrites();
    stack.addTo(writes);
    pointers.redirect(writes, stack, text.arguments().size(), heapEnd);
    writes.addWords(auxiliaryValue(AT_RANDOM), random.nextLong(), random.nextLong());
    // The first frames stay as they are, so whatever points into them is still right.
    long stackPointer = stack.pointer() - frames.length;
    writes.add(stackPointer, frames);

    long message = stackPointer - DescriptorSocket.MESSAGE_BYTES;
    long map = message - MM_MAP_BYTES;
    writes.addWords(map, memoryMap(stack, heapEnd));
    CallList calls = new CallList(map - CallList.BYTES);
    calls.add(Syscall.RECVMSG, socket.send(descriptors, writes, message));
    calls.add(Syscall.CLOSE, DescriptorSocket.DESCRIPTOR);
    calls.add(Syscall.CHDIR, stack.folder());
    if (audit.robustList().length > 0) {
      calls.add(Syscall.SET_ROBUST_LIST, audit.robustList());
    }
    calls.add(Syscall.PRCTL, PR_SET_MM, PR_SET_MM_MAP, map, MM_MAP_BYTES);
    child.await();
    calls.runIn(child, writes);
    DescriptorSocket.requireReceived(child, message);

    child.setRegisters(
        atMain
            .at(atMain.programCounter(), stackPointer)
            .withParameters(text.arguments().size(), stack.argv(), stack.envp()));
    child.blockSignals(blockedSignals);
  }

  /** The kernel finds the heap, and what /proc shows as cmdline and environ, by these addresses. */
  private long[] memoryMap(InitialStack stack, long heapEnd) {
    return new long[] {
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
      NativeBlock.pair(0, -1)
    };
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
