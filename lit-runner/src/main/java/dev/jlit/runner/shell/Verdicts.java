package dev.jlit.runner.shell;

import dev.jlit.runner.process.Programs;
import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.Ending;
import dev.jlit.runner.result.LineEvents;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.RunLineResult.Status;
import dev.jlit.runner.result.ScriptResult;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers the results of a script's lines. Its first failure decides how the script ends. */
final class Verdicts {
  private final List<RunLineResult> lines = new ArrayList<>();
  private Ending ending = Ending.PASSED;
  private int exitStatus;
  private String problem = "";
  private final LineEvents events;

  Verdicts(LineEvents events) {
    this.events = events;
  }

  void addLine(int line, String command, int status, List<CommandResult> commands) {
    lines.add(
        new RunLineResult(
            line, command, status == 0 ? Status.PASSED : Status.FAILED, status, commands));
    events.finished(lines.get(lines.size() - 1));
  }

  /** Notes a failure. One that leaves the verdict unknown overrides an earlier one. */
  void fail(Ending how, int status, String why) {
    if (ending == Ending.PASSED || how == Ending.UNRESOLVED || how == Ending.CANCELLED) {
      exitStatus = ending == Ending.PASSED ? status : exitStatus;
      ending = how;
      problem = why.replace('\n', ' ');
    }
  }

  /** Notes a line's failing status, and the problem if that came from a missing tool. */
  void failWith(int status, @Nullable String missingTool) {
    fail(
        missingTool == null ? Ending.FAILED : Ending.MISSING_TOOL,
        status,
        missingTool == null ? "" : missingTool);
  }

  void cancel() {
    fail(Ending.CANCELLED, Programs.KILLED, "");
  }

  /** The result, in which the lines that were not added count as not run. */
  ScriptResult finish(List<ShellLine> script, boolean external) {
    for (ShellLine line : script.subList(lines.size(), script.size())) {
      lines.add(RunLineResult.notRun(line.line(), PathQuoter.forLog(line.text())));
    }
    return new ScriptResult(ending, exitStatus, problem, lines, external);
  }
}
