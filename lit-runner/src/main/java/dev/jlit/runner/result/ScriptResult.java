package dev.jlit.runner.result;

import java.util.List;

/**
 * One attempt at a test's RUN lines.
 *
 * @param exitStatus that of the first line that failed, or 0
 * @param problem one line that names a cause which an exit status does not tell, or ""
 * @param runLines every line of the script, run or not
 * @param external whether an external shell ran it
 * @param outputLimit how many characters the log shows of each command's streams; 0 for all
 */
public record ScriptResult(
    Ending ending,
    int exitStatus,
    String problem,
    List<RunLineResult> runLines,
    boolean external,
    int outputLimit) {

  public ScriptResult {
    runLines = List.copyOf(runLines);
  }

  public ScriptResult(
      Ending ending,
      int exitStatus,
      String problem,
      List<RunLineResult> runLines,
      boolean external) {
    this(ending, exitStatus, problem, runLines, external, 0);
  }

  /** A result of the internal shell. */
  public ScriptResult(Ending ending, int exitStatus, String problem, List<RunLineResult> runLines) {
    this(ending, exitStatus, problem, runLines, false);
  }

  /** The text that {@code lit -v} shows, from "Exit Code:" on. */
  public String log() {
    return ScriptLog.of(this);
  }

  /** What the commands printed or, if {@code traced}, that stream's part of the log. */
  public String stdout(boolean traced) {
    return ScriptLog.stdout(this, traced);
  }

  /** The same for stderr, which the internal shell's log holds within stdout. */
  public String stderr(boolean traced) {
    return ScriptLog.stderr(this, traced);
  }
}
