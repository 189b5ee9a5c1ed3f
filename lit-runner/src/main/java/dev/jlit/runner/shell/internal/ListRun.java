package dev.jlit.runner.shell.internal;

import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.result.PipelineResult;
import dev.jlit.runner.result.Printed;
import dev.jlit.runner.shell.common.NoVerdict;
import dev.jlit.runner.shell.common.ShellOptions;
import dev.jlit.runner.shell.syntax.Syntax.Pipeline;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run of pipelines joined by {@code &&}, {@code ||} and {@code ;}: a line, or a subshell. */
final class ListRun {
  /**
   * What the pipelines of one list share.
   *
   * @param streams where they read and write unless they redirect
   * @param tap gets all that each command printed, if anyone wants that
   * @param wantsCauses whether anyone will ask why a FileCheck failed
   * @param singleOutput whether {@link SingleOutput} holds for the whole script
   */
  record Setting(
      ShellOptions options,
      ShellState state,
      ProcessScope scope,
      FifoWaker fifoWaker,
      InheritedStreams streams,
      @Nullable Consumer<Printed> tap,
      boolean wantsCauses,
      boolean singleOutput) {}

  private final Setting setting;
  private final List<PipelineResult> results = new ArrayList<>();
  private boolean negated;

  ListRun(Setting setting) {
    this.setting = setting;
  }

  /** Gives the status of the last pipeline that ran. */
  int run(List<Pipeline> pipelines) throws NoVerdict {
    int status = 0;
    for (Pipeline pipeline : pipelines) {
      if (pipeline.condition().holds(status)) {
        setting.fifoWaker().watch(pipeline, setting.state().folder());
        status = run(new PipelineRun(setting, pipeline.commands()));
      }
    }
    return status;
  }

  /** The pipelines that ran. Those of a subshell come before the one that it is part of. */
  List<PipelineResult> results() {
    return results;
  }

  /** After {@link #run} has thrown, whether the command at fault was expected to fail. */
  boolean wasNegated() {
    return negated;
  }

  private int run(PipelineRun run) throws NoVerdict {
    PipelineResult result;
    try {
      result = run.run();
    } catch (NoVerdict abort) {
      negated = run.wasNegated();
      add(run, run.stoppedBy(abort));
      throw abort;
    }
    add(run, result);
    return result.status();
  }

  private void add(PipelineRun run, PipelineResult result) {
    List<PipelineResult> inner = run.innerResults();
    results.addAll(inner);
    // A subshell that stands alone has nothing to add to its own last pipeline.
    if (inner.isEmpty()
        || !run.isAlone()
        || inner.get(inner.size() - 1).status() != result.status()) {
      results.add(result);
    }
  }
}
