package dev.jlit.runner.rewrite.record;

import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.PipelineResult;
import dev.jlit.runner.result.RunLineResult;
import java.util.List;

/** The place of a recorded call in the trace. */
public record CallSite(RunLineResult line, PipelineResult pipeline, int index) {
  public CommandResult command() {
    return pipeline.commands().get(index);
  }

  /** The commands before it in its pipeline. */
  public List<CommandResult> producers() {
    return pipeline.commands().subList(0, index);
  }

  /** Whether it failed and the line went on regardless, as before {@code ||}. */
  public boolean isExcused() {
    return command().status() != 0 && !line.failures().contains(command());
  }
}
