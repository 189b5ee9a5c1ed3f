package dev.jlit.runner.process;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The launcher keeps the JVM from raising its soft limit of open files, since tests inherit it.
 * This raises it after all where there are too many workers for it.
 */
public final class OpenFileLimit {
  private static final String ROW = "Max open files";
  private static final long FOR_THE_JVM = 64;
  private static final long FOR_A_WORKER = 16;

  /** Under a limit that is too low for these, the launcher lets the JVM raise it. */
  private static final int WORKERS_THAT_FIT = 4;

  private OpenFileLimit() {}

  /** If this fails, running out of descriptors is reported when it happens. */
  public static void makeRoomFor(int workers) {
    Path limits = Path.of("/proc/self/limits");
    if (workers <= WORKERS_THAT_FIT || !Files.isReadable(limits)) {
      return;
    }
    try {
      for (String row : Files.readAllLines(limits)) {
        if (row.startsWith(ROW)) {
          String[] values = row.substring(ROW.length()).strip().split(" +", -1);
          long wanted = Math.min(FOR_THE_JVM + FOR_A_WORKER * workers, Long.parseLong(values[1]));
          if (Long.parseLong(values[0]) < wanted) {
            raiseTo(wanted);
          }
        }
      }
    } catch (IOException | NumberFormatException unknown) {
      // The limit stays as it is.
    }
  }

  private static void raiseTo(long soft) {
    String pid = Long.toString(ProcessHandle.current().pid());
    Programs.capture(
        List.of("/usr/bin/prlimit", "--pid", pid, "--nofile=" + soft + ":"),
        Path.of(File.separator),
        System.getenv(),
        new ProcessScope());
  }
}
