package dev.jlit.runner.junit;

import dev.jlit.runner.result.RunResult;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.junit.platform.engine.EngineExecutionListener;
import org.junit.platform.engine.TestDescriptor;

/**
 * The nodes of one origin, which run together.
 *
 * @param tops the engine's children that belong to it
 */
record Batch(List<TestDescriptor> tops, Runner runner) {
  /** Runs the files that {@code progress} waits for. */
  @FunctionalInterface
  interface Runner {
    RunResult run(Progress progress, BooleanSupplier cancelled);
  }

  void execute(EngineExecutionListener listener, BooleanSupplier cancelled) {
    // The launcher's filters may have removed some.
    List<TestDescriptor> left = tops.stream().filter(top -> top.getParent().isPresent()).toList();
    Progress progress = new Progress(left, listener);
    progress.begin();
    String stopCause;
    try {
      stopCause = progress.isWaiting() ? runner.run(progress, cancelled).stopCause() : "";
    } catch (RuntimeException e) {
      progress.end(String.valueOf(e.getMessage()), new Outcome.Failed(e));
      return;
    }
    progress.end(stopCause);
  }
}
