package dev.jlit.runner.os.warm;

import dev.jlit.runner.os.process.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * The process that becomes a holder. A tool must be traced from its first instruction, and Java
 * cannot run code between fork and exec. So a {@code sleep} is spawned, seized, and made to do what
 * belongs there. Unlike a shell it changes no variable, and if the JVM dies first it soon ends.
 */
final class HolderProcess {
  private static final String SECONDS = "10";
  private static final int PROT_READ_WRITE = 3;
  private static final int MAP_PRIVATE_ANONYMOUS = 0x22;
  private static final int ROOM_BYTES = 256 << 10;

  private HolderProcess() {}

  /** Not a {@link Process}: the JDK's reaper would take the reports of its stops. */
  static Pid spawn() throws MustStartCold {
    Optional<Path> sleep = Programs.find("sleep", Programs.standardPath(), Path.of("/"));
    if (sleep.isEmpty()) {
      throw new MustStartCold(Programs.notFound("sleep"));
    }
    CommandText text = CommandText.of(List.of(sleep.get().toString(), SECONDS), Map.of(), "/");
    NativeBlock block = NativeBlock.scratch();
    long pid = block.words(0);
    long argv = block.strings(text.arguments());
    int error = Libc.posix_spawn(pid, block.wordAt(argv), 0, 0, argv, block.words(0));
    if (error != 0) {
      throw new MustStartCold(sleep.get() + " did not start, with error " + error);
    }
    return Pid.ofChild(block.intAt(pid));
  }

  /** Leaves it stopped before the first instruction of the tool's loader. */
  static void execute(Tracee blank, DescriptorSocket socket, ToolKey key, List<String> argv)
      throws IOException {
    blank.seize();
    if (socket.inherited() != DescriptorSocket.DESCRIPTOR) {
      blank.call(Syscall.DUP3, socket.inherited(), DescriptorSocket.DESCRIPTOR);
    }
    for (String number : Objects.requireNonNull(new File(blank.proc("fd")).list())) {
      if (Integer.parseInt(number) != DescriptorSocket.DESCRIPTOR) {
        blank.call(Syscall.CLOSE, Integer.parseInt(number));
      }
    }
    long zeros =
        blank.call(Syscall.MMAP, 0, ROOM_BYTES, PROT_READ_WRITE, MAP_PRIVATE_ANONYMOUS, -1);
    for (int signal : Libc.OWN_SIGNALS) {
      blank.call(Syscall.RT_SIGACTION, signal, zeros, 0, NativeBlock.WORD);
    }
    blank.blockSignals(0);
    try (ChildStreams childStreams = new ChildStreams()) {
      childStreams.connectStandIns(key.errors());
      socket.deliver(childStreams.descriptors(), blank, zeros);
    }
    // The program's path takes the place of the folder, which a load must not depend on.
    CommandText text = CommandText.of(argv, key.environment(), key.program().toString());
    InitialStack strings = new InitialStack(text, new long[0], zeros + ROOM_BYTES);
    MemoryWrites writes = new MemoryWrites();
    strings.addTo(writes);
    blank.write(writes);
    blank.execute(strings.folder(), strings.argv(), strings.envp());
  }
}
