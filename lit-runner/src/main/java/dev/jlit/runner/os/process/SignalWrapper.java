package dev.jlit.runner.os.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.result.Termination;
import dev.jlit.runner.util.Exhaustion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Runs one launch under the sh that writes a {@link SignalNote}, which is a temporary file. */
final class SignalWrapper {
  private static final String ANNOUNCE =
      "[ $jlit_status -gt 128 ] && read -r signal <\"$0\" && echo \"error: $signal\" >&3;";

  /** How dash, busybox and the versions of bash exit when they cannot fork. */
  private static final Set<Integer> NO_FORK = Set.of(1, 2, 126, 128, 254);

  private final Launch launch;
  private final Path note;

  SignalWrapper(Launch launch, TemporaryFolder folder) throws IOException {
    this.launch = launch;
    note = folder.newFile();
  }

  /** The words before the program's argv. Each command of {@code setUp} ends in a semicolon. */
  List<String> command(String setUp) {
    String script =
        launch.signals() == Launch.SignalWatch.EXPECTED
            ? SignalNote.script(setUp + "ulimit -c 0;", ANNOUNCE)
            : SignalNote.script(setUp, "");
    return List.of("/bin/sh", "-c", "exec 3>&2 2>>\"$0\"\n" + script, note.toString());
  }

  /** How the program ended, given the status of the wrapper. */
  Termination termination(int status) {
    boolean doubtful = SignalNote.isDoubtful(status);
    String text = doubtful || NO_FORK.contains(status) ? readNote() : "";
    note.toFile().delete();
    if (!text.isEmpty() && SignalNote.said(text) == null) {
      Exhaustion.check(new IOException(text)); // A shell that cannot fork says so in the note.
      if (!doubtful) {
        return new Termination.Undecided(1, "'not' could not run its program: " + text);
      }
    }
    if (!doubtful) {
      return new Termination.Exited(status);
    }
    if (text.lines().anyMatch(SignalNote.NO_EXEC::equals)) {
      String cause = Programs.cannotStart(launch.program(), "a bad format, interpreter or limit");
      return new Termination.Undecided(Programs.NOT_STARTED, cause);
    }
    return SignalNote.read(launch.argv().get(0), status, text);
  }

  /** Nothing, if the note is gone. */
  private String readNote() {
    try {
      return new String(Files.readAllBytes(note), UTF_8).stripTrailing();
    } catch (IOException lost) {
      Exhaustion.check(lost);
      return "";
    }
  }
}
