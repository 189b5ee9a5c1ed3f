package dev.jlit.runner.shell;

import dev.jlit.runner.process.Programs;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * Tells death by signal N from {@code exit(128 + N)}, which Java reports alike and {@code not} must
 * not: clang exits normally with 132 when its cc1 crashes.
 *
 * <p>An sh waits for the program with its own stderr sent to a note. The note stays empty unless
 * the shell announces a signal there, or the program could not be started.
 */
final class WaitStatus {
  private static final int SIGNALED = 128;
  private static final int SIGINT = 2;
  private static final int SIGPIPE = 13;

  // dash runs the trap if exec fails. bash does not, so there 126 and 127 are taken to mean that.
  private static final String RUN =
      """
      exec 3>&2 2>>"$0"
      (trap 'echo no exec >>"$0"' EXIT; LIMITS exec "$@" 2>&3 3>&-); status=$?
      case $BASH_VERSION:$status in ?*:12[67]) echo no exec >&2;; esac
      """;
  private static final String ANNOUNCE =
      "[ $status -gt 128 ] && read -r signal <\"$0\" && echo \"error: $signal\" >&3\n";

  private final File note;

  WaitStatus(Map<String, String> environment) throws IOException {
    note = Scratch.newFile(environment);
  }

  /**
   * The sh command that precedes the program's argv.
   *
   * @param setUp commands to run first, each ending in a semicolon
   * @param expectsCrash whether to dump no core and to name the signal, as LLVM's {@code not} does
   */
  List<String> wrapper(String setUp, boolean expectsCrash) {
    String run = RUN.replace("LIMITS", expectsCrash ? setUp + "ulimit -c 0;" : setUp);
    return List.of(
        "/bin/sh", "-c", run + (expectsCrash ? ANNOUNCE : "") + "exit $status", note.getPath());
  }

  /** Whether a signal killed the program, given the status of the wrapper. */
  boolean crashed(Program program, int status) throws LineAbort {
    if (note.length() > 0) {
      if (status > SIGNALED) {
        return true;
      }
      throw Program.cannotStart(program.file().toString(), "a bad format, interpreter or limit");
    }
    if (status == SIGNALED + SIGINT
        || status == SIGNALED + SIGPIPE) { // Shells keep quiet on these.
      throw LineAbort.unresolved(
          "'not' cannot tell whether '"
              + program.name()
              + "' exited with "
              + status
              + " or was killed by signal "
              + (status - SIGNALED));
    }
    return false;
  }

  void delete() {
    note.delete();
  }

  /**
   * Windows needs no wrapper: an unhandled exception gives a negative status, and abort gives 3.
   */
  static boolean crashedOnWindows(int status) {
    return Programs.WINDOWS && (status < 0 || status == 3);
  }

  static int signal(int status) {
    return status - SIGNALED;
  }
}
