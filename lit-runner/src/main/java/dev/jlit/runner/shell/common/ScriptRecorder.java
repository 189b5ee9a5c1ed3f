package dev.jlit.runner.shell.common;

import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.result.Ending;
import dev.jlit.runner.result.LineEvents;
import dev.jlit.runner.result.PipelineResult;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.RunLineResult.Status;
import dev.jlit.runner.result.ScriptResult;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers the results of a script's lines. Its first failure decides how the script ends. */
public final class ScriptRecorder {
  private final LineEvents events;
  private final List<RunLineResult> lines = new ArrayList<>();
  private Ending ending = Ending.PASSED;
  private int exitStatus;
  private String problem = "";

  public ScriptRecorder(LineEvents events) {
    this.events = events;
  }

  /**
   * Adds a line that ran. One that failed for want of a tool, in a shell of its own, was refused.
   */
  public void addLine(
      ShellLine line,
      String shown,
      int status,
      List<PipelineResult> pipelines,
      @Nullable String missingTool) {
    Ending how = status == 0 ? Ending.PASSED : missingTool == null ? Ending.FAILED : Ending.REFUSED;
    addLine(
        line,
        shown,
        status,
        pipelines,
        how,
        how == Ending.REFUSED ? String.valueOf(missingTool) : "");
  }

  public void addLine(
      ShellLine line,
      String shown,
      int status,
      List<PipelineResult> pipelines,
      Ending how,
      String why) {
    Status word = how == Ending.PASSED ? Status.PASSED : Status.FAILED;
    RunLineResult result =
        new RunLineResult(
            line.line(), line.written(), shown, word, status, why.replace('\n', ' '), pipelines);
    lines.add(result);
    end(how, status, why);
    events.finished(result);
  }

  /** Notes an ending. One that leaves the verdict unknown overrides an earlier failure. */
  public void end(Ending how, int status, String why) {
    if (how.overrides(ending)) {
      exitStatus = ending == Ending.PASSED ? status : exitStatus;
      ending = how;
      problem = why.replace('\n', ' ');
    }
  }

  public void cancel() {
    end(Ending.CANCELLED, Programs.KILLED, "");
  }

  /** The result, in which the lines that were not added count as not run. */
  public ScriptResult finish(List<ShellLine> script, boolean external) {
    for (ShellLine line : script.subList(lines.size(), script.size())) {
      lines.add(line.notRun());
    }
    return new ScriptResult(ending, exitStatus, problem, lines, external);
  }
}
