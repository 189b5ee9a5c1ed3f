package dev.jlit.runner.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.result.Termination;
import dev.jlit.runner.util.Exhaustion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Tells death by signal N from {@code exit(128 + N)}, which Java reports alike and {@code not} must
 * not: clang exits normally with 132 when its cc1 crashes.
 *
 * <p>An sh waits for the program with its own stderr sent to a note, where it announces a signal.
 * Silence counts as an exit only if the note is whole, and this sh has been seen to announce that
 * very signal.
 */
final class SignalWrapper {
  private static final int HIGHEST_SIGNAL = 64;
  private static final int NOT_EXECUTABLE = 126;
  private static final String NO_EXEC = "no exec";
  private static final String WHOLE = "done";

  /** How dash, busybox and the versions of bash exit when they cannot fork. */
  private static final Set<Integer> NO_FORK = Set.of(1, 2, 126, 128, 254);

  // In POSIX mode bash announces no signal. After a failed exec it runs no trap, and goes on only
  // outside a subshell.
  private static final String RUN =
      """
      exec 3>&2 2>>"$0"
      if [ -n "$BASH_VERSION" ]; then set +o posix
        jlit_start='set +o posix; shopt -s execfail; trap "echo no exec >>\\"\\$0\\"" EXIT
          SETUP exec "$@" 2>&3 3>&-; exit 127'
        /bin/sh -c "$jlit_start" "$0" "$@"
      else (trap 'echo no exec >>"$0"' EXIT; SETUP exec "$@" 2>&3 3>&-)
      fi; status=$?
      ANNOUNCE echo done >&2; exit $status
      """;

  private static final String ANNOUNCE =
      "[ $status -gt 128 ] && read -r signal <\"$0\" && echo \"error: $signal\" >&3;";

  /** For each signal that was in doubt, whether this machine's sh announces it. */
  private static final Map<Integer, Boolean> ANNOUNCED = new ConcurrentHashMap<>();

  private final Launch launch;
  private final TemporaryFolder folder;
  private final Path note;

  SignalWrapper(Launch launch, TemporaryFolder folder) throws IOException {
    this.launch = launch;
    this.folder = folder;
    note = folder.newFile();
  }

  /** The words before the program's argv. Each command of {@code setUp} ends in a semicolon. */
  List<String> command(String setUp) {
    boolean expected = launch.signals() == Launch.SignalWatch.EXPECTED;
    String script =
        RUN.replace("SETUP", expected ? setUp + "ulimit -c 0;" : setUp)
            .replace("ANNOUNCE", expected ? ANNOUNCE : "");
    return List.of("/bin/sh", "-c", script, note.toString());
  }

  /** How the program ended, given the status of the wrapper. */
  Termination termination(int status) {
    if (NO_FORK.contains(status)) {
      requireForked();
    }
    int signal = status - Termination.SIGNAL_BASE;
    if (status < NOT_EXECUTABLE || signal == 0 || signal > HIGHEST_SIGNAL) {
      note.toFile().delete();
      return new Termination.Exited(status);
    }
    String said = takeNote();
    if (said == null) {
      return undecided("ended with status " + status + ", and its note in TMPDIR was lost");
    } else if (said.lines().anyMatch(NO_EXEC::equals)) {
      String cause = Programs.cannotStart(launch.program(), "a bad format, interpreter or limit");
      return new Termination.Undecided(Programs.NOT_STARTED, cause);
    } else if (signal < 0) {
      return new Termination.Exited(status);
    } else if (!said.isBlank()) {
      return new Termination.Killed(signal);
    }
    return announces(signal)
        ? new Termination.Exited(status)
        : undecided("exited with " + status + " or was killed by signal " + signal);
  }

  /** A shell that could not start the program fails in its place, and says so in the note. */
  private void requireForked() {
    try {
      String text = new String(Files.readAllBytes(note), UTF_8).stripTrailing();
      if (!text.endsWith(WHOLE)) {
        Exhaustion.check(new IOException(text));
      }
    } catch (IOException unread) {
      Exhaustion.check(unread);
    }
  }

  private Termination undecided(String doubt) {
    return new Termination.Undecided(
        1, "'not' cannot tell how '" + launch.argv().get(0) + "' ended: it " + doubt);
  }

  /** What the shell said, or null unless the note is there and whole. */
  private @Nullable String takeNote() {
    try {
      String text = new String(Files.readAllBytes(note), UTF_8).stripTrailing();
      Files.delete(note);
      return text.endsWith(WHOLE) ? text.substring(0, text.length() - WHOLE.length()) : null;
    } catch (IOException lost) {
      Exhaustion.check(lost);
      return null;
    }
  }

  private boolean announces(int signal) {
    Boolean known = ANNOUNCED.get(signal);
    if (known != null) {
      return known;
    }
    try {
      SignalWrapper trial = new SignalWrapper(launch, folder);
      List<String> argv = new ArrayList<>(trial.command("ulimit -c 0;"));
      // A signal that does not kill cannot be mistaken for an exit, and one that stops would hang.
      argv.addAll(
          List.of(
              "/bin/sh",
              "-c",
              "case $(kill -l $0) in STOP|T[ST][TIO]*) exit 0;; esac; kill -$0 $$; exit 0",
              Integer.toString(signal)));
      int status =
          Programs.capture(argv, note.resolveSibling(""), Map.of(), new ProcessScope()).status();
      String said = trial.takeNote();
      if (said == null) {
        return false;
      }
      boolean trusted =
          status == 0 || (status == Termination.SIGNAL_BASE + signal && !said.isBlank());
      ANNOUNCED.put(signal, trusted);
      return trusted;
    } catch (IOException noTrial) {
      return false;
    }
  }
}
