package dev.jlit.runner.os.process;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The launcher keeps the JVM from raising its soft limit of open files, since tests inherit it.
 * This raises it after all where there are too many workers for it. Workers must never take the
 * last descriptor: the JVM needs one to load a class, and does not try a second time.
 */
public final class OpenFileLimit {
  private static final String ROW = "Max open files";
  private static final long FOR_THE_JVM = 64;
  private static final long FOR_A_WORKER = 16;

  private OpenFileLimit() {}

  /** Returns how many of these workers the hard limit has room for, which is at least one. */
  public static int makeRoomFor(int workers) {
    Path limits = Path.of("/proc/self/limits");
    if (workers == 1 || !Files.isReadable(limits)) {
      return workers;
    }
    try {
      for (String row : Files.readAllLines(limits)) {
        if (row.startsWith(ROW)) {
          String[] values = row.substring(ROW.length()).strip().split(" +", -1);
          long room = Math.min(FOR_THE_JVM + FOR_A_WORKER * workers, Long.parseLong(values[1]));
          if (Long.parseLong(values[0]) < room) {
            raiseTo(room);
          }
          return (int) Math.max(1, (room - FOR_THE_JVM) / FOR_A_WORKER);
        }
      }
    } catch (IOException | NumberFormatException unknown) {
      // Running out of descriptors is then reported when it happens.
    }
    return workers;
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
