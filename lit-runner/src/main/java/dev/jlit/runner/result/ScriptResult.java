package dev.jlit.runner.result;

import java.util.List;

/**
 * One attempt at a test's RUN lines.
 *
 * @param exitStatus that of the first line that failed, or 0
 * @param problem one line that names a cause which an exit status does not tell, or ""
 * @param runLines every line of the script, run or not
 * @param external whether an external shell ran it
 */
public record ScriptResult(
    Ending ending, int exitStatus, String problem, List<RunLineResult> runLines, boolean external) {

  public ScriptResult {
    runLines = List.copyOf(runLines);
  }

  /** A result of the internal shell. */
  public ScriptResult(Ending ending, int exitStatus, String problem, List<RunLineResult> runLines) {
    this(ending, exitStatus, problem, runLines, false);
  }

  /** The text that {@code lit -v} shows, from "Exit Code:" on. */
  public String log() {
    return ScriptLog.of(this);
  }
}
