package dev.jlit.runner.shell;

import dev.jlit.runner.process.ProcessScope;
import dev.jlit.runner.process.Programs;
import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.Ending;
import dev.jlit.runner.result.LineEvents;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.ScriptResult;
import dev.jlit.runner.shell.syntax.ShellParser;
import dev.jlit.runner.shell.syntax.Syntax.Command;
import dev.jlit.runner.shell.syntax.Syntax.Pipeline;
import dev.jlit.runner.shell.syntax.Syntax.SyntaxException;
import java.util.ArrayList;
import java.util.List;

/** One run of a script in lit's own shell language. */
final class InternalShell {
  private final ShellOptions options;
  private final ProcessScope scope;
  private final ShellState state;
  private final LineEvents events;
  private final Verdicts verdicts;
  private final FifoWaker fifoWaker = new FifoWaker();

  InternalShell(ShellOptions options, ProcessScope scope, LineEvents events) {
    this.events = events;
    this.verdicts = new Verdicts(events);
    this.options = options;
    this.scope = scope;
    this.state = new ShellState(options.folder(), options.environment());
  }

  ScriptResult run(List<ShellLine> lines) {
    List<List<Pipeline>> parsed = new ArrayList<>();
    for (ShellLine line : lines) {
      try {
        parsed.add(ShellParser.parse(line.text()));
      } catch (SyntaxException e) {
        String where = RunLineResult.label(line.line()) + ": " + PathQuoter.forLog(line.text());
        verdicts.fail(
            Ending.UNRESOLVED, 1, "shell parser error on " + where + " (" + e.getMessage() + ")");
        return verdicts.finish(lines, false);
      }
    }
    scope.onCancel(fifoWaker);
    boolean goOn = true;
    for (int i = 0; i < lines.size() && goOn; i++) {
      goOn = !isCancelled() && runLine(lines.get(i), parsed.get(i));
    }
    if (!goOn && isCancelled()) {
      verdicts.cancel();
    }
    return verdicts.finish(lines, false);
  }

  /** Returns whether the next line may run. */
  private boolean runLine(ShellLine line, List<Pipeline> pipelines) {
    events.started(line.line());
    String shown = PathQuoter.forLog(ReadFile.forLog(line.text(), state.folder()));
    List<CommandResult> commands = new ArrayList<>();
    int status = 0;
    boolean resolved = true;
    try {
      int lastStart = 0;
      for (Pipeline pipeline : pipelines) {
        if (pipeline.condition().holds(status)) {
          lastStart = commands.size();
          fifoWaker.watch(pipeline, state.folder());
          status = new PipelineRun(options, state, scope, commands).run(pipeline.commands());
        }
      }
      if (status != 0) {
        noteFailure(status, commands.subList(lastStart, commands.size()));
      }
    } catch (LineAbort abort) {
      status = isCancelled() ? Programs.KILLED : abort.ofCommand() ? Programs.NOT_STARTED : 1;
      resolved = abort.ending() != Ending.UNRESOLVED;
      boolean onlyOnStderr = abort.ofCommand() && abort.ending() == Ending.FAILED;
      verdicts.fail(abort.ending(), status, onlyOnStderr ? "" : abort.text());
    }
    verdicts.addLine(line.line(), shown, status, commands);
    return status == 0
        || (options.keepGoing() && resolved && !isCancelled() && !changesState(pipelines));
  }

  private void noteFailure(int status, List<CommandResult> lastPipeline) {
    // Only 127 is believed here: a test of a tool may well print such a message and fail otherwise.
    String missing = null;
    for (CommandResult command : lastPipeline) {
      if (missing == null && command.status() == Programs.NOT_STARTED) {
        missing = MissingTools.problemOf(List.of(command));
      }
    }
    verdicts.failWith(status, missing);
  }

  private boolean isCancelled() {
    return scope.isCancelled() || Thread.currentThread().isInterrupted();
  }

  /** After such a line has failed, later ones might run in the wrong folder, and do harm there. */
  private static boolean changesState(List<Pipeline> pipelines) {
    for (Pipeline pipeline : pipelines) {
      for (Command command : pipeline.commands()) {
        if (ShellState.COMMANDS.contains(command.name())) {
          return true;
        }
      }
    }
    return false;
  }
}
