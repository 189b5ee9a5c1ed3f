package dev.jlit.runner.os.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/** What Linux's {@code /proc} says of this process, and whether it can be asked about others. */
public final class ProcFileSystem {
  private static final String STATUS = read("/proc/self/status").orElse("");

  private ProcFileSystem() {}

  /**
   * Whether it is missing or belongs to another namespace, as after {@code unshare --pid --fork}.
   * Its numbers then name other processes than ours do, also for the JDK's process handles.
   */
  public static boolean isForeign() {
    // This lists our number in each namespace from that of /proc down to our own.
    String numbers = status("NSpid").or(() -> status("Pid")).orElse("");
    return Programs.LINUX && !numbers.equals(Long.toString(ProcessHandle.current().pid()));
  }

  /** A field of this process's status, as it was when first asked. */
  public static Optional<String> status(String name) {
    int start = STATUS.indexOf("\n" + name + ":");
    return start < 0
        ? Optional.empty()
        : Optional.of(
            STATUS.substring(start + name.length() + 2, STATUS.indexOf('\n', start + 1)).strip());
  }

  /** The text of one of its files, unless that is gone or not ours to read. */
  public static Optional<String> read(String path) {
    try (InputStream file = new FileInputStream(path)) {
      return Optional.of(new String(file.readAllBytes(), ISO_8859_1));
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }
}
