package dev.jlit.runner.shell.internal;

import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.Ending;
import dev.jlit.runner.result.LineEvents;
import dev.jlit.runner.result.PipelineResult;
import dev.jlit.runner.result.Printed;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.ScriptResult;
import dev.jlit.runner.shell.common.Independence;
import dev.jlit.runner.shell.common.NeverStarted;
import dev.jlit.runner.shell.common.NoVerdict;
import dev.jlit.runner.shell.common.PathQuoter;
import dev.jlit.runner.shell.common.ReadFile;
import dev.jlit.runner.shell.common.ScriptRecorder;
import dev.jlit.runner.shell.common.ShellLine;
import dev.jlit.runner.shell.common.ShellOptions;
import dev.jlit.runner.shell.common.XargsGuard;
import dev.jlit.runner.shell.syntax.Syntax.Command;
import dev.jlit.runner.shell.syntax.Syntax.Pipeline;
import dev.jlit.runner.shell.syntax.Syntax.SyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run of a script in lit's own shell language. */
public final class InternalShell {
  private final ShellOptions options;
  private final ProcessScope scope;
  private final ShellState state;
  private final LineEvents events;
  private final ScriptRecorder recorder;
  private final FifoWaker fifoWaker = new FifoWaker();
  private boolean singleOutput;

  public InternalShell(ShellOptions options, ProcessScope scope, LineEvents events) {
    this.events = events;
    this.recorder = new ScriptRecorder(events);
    this.options = options;
    this.scope = scope;
    this.state = new ShellState(options.folder(), options.environment());
  }

  public ScriptResult run(List<ShellLine> lines) {
    List<List<Pipeline>> parsed = new ArrayList<>();
    for (ShellLine line : lines) {
      try {
        parsed.add(line.shell().pipelines());
        XargsGuard.check(line.shell());
      } catch (NoVerdict refusal) {
        recorder.end(Ending.UNRESOLVED, 1, refusal.text());
        return recorder.finish(lines, false);
      } catch (SyntaxException e) {
        String where =
            RunLineResult.label(line.line(), line.written())
                + ": "
                + PathQuoter.forLog(line.text());
        recorder.end(
            Ending.UNRESOLVED, 1, "shell parser error on " + where + " (" + e.getMessage() + ")");
        return recorder.finish(lines, false);
      }
    }
    scope.cancellation().onCancel(fifoWaker);
    // A script of one line may be a part of one whose lines run side by side.
    singleOutput = lines.size() > 1 && SingleOutput.holdsFor(parsed, options);
    boolean goOn = true;
    for (int i = 0; i < lines.size() && goOn; i++) {
      goOn = !isCancelled() && runLine(lines.get(i), parsed.get(i));
    }
    if (singleOutput) {
      scope.layouts().ruleOutUsed(); // Its last output is there for a later script.
    }
    if (!goOn && isCancelled()) {
      recorder.cancel();
    }
    return recorder.finish(lines, false);
  }

  /** Returns whether the next line may run. */
  private boolean runLine(ShellLine line, List<Pipeline> pipelines) {
    events.started(line.line());
    String shown = PathQuoter.forLog(ReadFile.forLog(line.text(), state.folder()));
    Consumer<Printed> tap =
        events.wantsOutput() ? printed -> events.printed(line.line(), printed) : null;
    ListRun run =
        new ListRun(
            new ListRun.Setting(
                options,
                state,
                scope,
                fifoWaker,
                new InheritedStreams(Redirects.NONE),
                tap,
                events.wantsCauses(),
                singleOutput));
    List<PipelineResult> results = run.results();
    int status;
    try {
      status = run.run(pipelines);
    } catch (NoVerdict abort) {
      Ending ending = abort.ending(run.wasNegated());
      int stopped = results.get(results.size() - 1).status();
      recorder.addLine(line, shown, stopped, results, ending, abort.text());
      return ending == Ending.REFUSED && mayGoOnAfterFailure(pipelines);
    }
    recorder.addLine(line, shown, status, results, status == 0 ? null : missingTool(results));
    return status == 0 || mayGoOnAfterFailure(pipelines);
  }

  private static @Nullable String missingTool(List<PipelineResult> results) {
    for (CommandResult command : results.get(results.size() - 1).commands()) {
      // Only 127 is believed here: a test of a tool may well print such a message and fail
      // otherwise.
      String missing =
          command.status() == Programs.NOT_STARTED
              ? NeverStarted.missingTool(command.status(), command.stderr())
              : null;
      if (missing != null) {
        return missing;
      }
    }
    return null;
  }

  private boolean mayGoOnAfterFailure(List<Pipeline> pipelines) {
    return options.keepGoing() && !isCancelled() && !changesState(pipelines);
  }

  private boolean isCancelled() {
    return scope.isCancelled() || Thread.currentThread().isInterrupted();
  }

  /** After such a line has failed, later ones might run in the wrong folder, and do harm there. */
  private static boolean changesState(List<Pipeline> pipelines) {
    for (Pipeline pipeline : pipelines) {
      for (Command command : pipeline.commands()) {
        if (Independence.STATE_CHANGERS.contains(command.name())) {
          return true;
        }
      }
    }
    return false;
  }
}
