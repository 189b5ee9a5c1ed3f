package dev.jlit.runner.result;

import java.util.List;

/**
 * One RUN line of a script.
 *
 * @param line its line in the test file, or 0 for a command of the suite's preamble
 * @param command its text after substitution, in a form that can be pasted into a shell
 * @param commands what ran, in order; under an external shell, one entry for the whole line
 */
public record RunLineResult(
    int line, String command, Status status, int exitStatus, List<CommandResult> commands) {

  /** What became of the line. One that was cancelled while it ran has failed. */
  public enum Status {
    PASSED,
    FAILED,
    NOT_RUN
  }

  public RunLineResult {
    commands = List.copyOf(commands);
  }

  public static RunLineResult notRun(int line, String command) {
    return new RunLineResult(line, command, Status.NOT_RUN, 0, List.of());
  }

  /** How logs name the line. */
  public static String label(int line) {
    return line == 0 ? "preamble command line" : "RUN: at line " + line;
  }
}
