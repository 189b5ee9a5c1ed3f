package dev.jlit.runner.os.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.result.Termination;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Tells death by signal N from {@code exit(128 + N)}, which Java and shells report alike and {@code
 * not} must not: clang exits normally with 132 when its cc1 crashes.
 *
 * <p>An sh waits for the program with its own stderr sent to a note, where it announces a signal.
 * Silence counts as an exit only if the note is whole, and this sh has been seen to announce that
 * very signal.
 */
public final class SignalNote {
  /** Below this status, a program has run and exited. */
  public static final int FIRST_DOUBTFUL_STATUS = 126;

  /** The last word of a whole note. */
  public static final String WHOLE = "done";

  static final String NO_EXEC = "no exec";

  private static final int HIGHEST_SIGNAL = 64;

  // In POSIX mode bash announces no signal. After a failed exec it runs no trap, and goes on only
  // outside a subshell.
  private static final String RUN =
      """
      if [ -n "$BASH_VERSION" ]; then set +o posix
        jlit_start='set +o posix; shopt -s execfail; trap "echo no exec >>\\"\\$0\\"" EXIT
          SETUP exec "$@" 2>&3 3>&-; exit 127'
        /bin/sh -c "$jlit_start" "$0" "$@"
      else (trap 'echo no exec >>"$0"' EXIT; SETUP exec "$@" 2>&3 3>&-)
      fi; jlit_status=$?
      AFTER echo done >&2; exit $jlit_status
      """;

  /** A signal that does not kill cannot be mistaken for an exit, and one that stops would hang. */
  private static final String RAISE =
      "case $(kill -l $0) in STOP|T[ST][TIO]*) exit 0;; esac; kill -$0 $$; exit 0";

  /** For each signal that was in doubt, whether this machine's sh announces it. */
  private static final Map<Integer, Boolean> ANNOUNCED = new ConcurrentHashMap<>();

  private SignalNote() {}

  /**
   * The script for {@code /bin/sh -c} that runs its arguments. Its stderr must lead to the note,
   * and descriptor 3 to the program's stderr. A failed exec is told to the file {@code $0}.
   *
   * @param setUp commands that precede the program, each ending in a semicolon
   * @param after the same for those that follow it, which see {@code $jlit_status}
   */
  public static String script(String setUp, String after) {
    return RUN.replace("AFTER", after).replace("SETUP", setUp);
  }

  /** Whether the status alone cannot say that the program ran and exited. */
  static boolean isDoubtful(int status) {
    int signal = status - Termination.SIGNAL_BASE;
    return status >= FIRST_DOUBTFUL_STATUS && signal != 0 && signal <= HIGHEST_SIGNAL;
  }

  /** How the program ended, given the status of the script and the text of its note. */
  public static Termination read(String program, int status, String note) {
    String said = said(note);
    int signal = status - Termination.SIGNAL_BASE;
    if (said == null) {
      return undecided(program, "ended with status " + status + ", and the note of that was lost");
    } else if (signal < 0 || !isDoubtful(status)) {
      return new Termination.Exited(status);
    } else if (!said.isBlank()) {
      return new Termination.Killed(signal);
    }
    return announces(signal)
        ? new Termination.Exited(status)
        : undecided(program, "exited with " + status + " or was killed by signal " + signal);
  }

  /** What the shell said, or null unless the note is whole. */
  public static @Nullable String said(String note) {
    String text = note.stripTrailing();
    return text.endsWith(WHOLE) ? text.substring(0, text.length() - WHOLE.length()) : null;
  }

  private static Termination undecided(String program, String doubt) {
    return new Termination.Undecided(
        1, "'not' cannot tell how '" + program + "' ended: it " + doubt);
  }

  private static boolean announces(int signal) {
    Boolean known = ANNOUNCED.get(signal);
    if (known != null) {
      return known;
    }
    String script = "exec 3>/dev/null 2>&1 </dev/null\n" + script("ulimit -c 0;", "");
    ProcessBuilder builder =
        new ProcessBuilder(
            "/bin/sh", "-c", script, "/dev/null", "/bin/sh", "-c", RAISE, Integer.toString(signal));
    builder.environment().clear();
    try {
      Process trial = builder.start();
      String said;
      try (InputStream note = trial.getInputStream()) {
        said = said(new String(note.readAllBytes(), UTF_8));
      }
      int status = trial.waitFor();
      if (said == null) {
        return false;
      }
      boolean trusted =
          status == 0 || (status == Termination.SIGNAL_BASE + signal && !said.isBlank());
      ANNOUNCED.put(signal, trusted);
      return trusted;
    } catch (IOException noTrial) {
      return false;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
