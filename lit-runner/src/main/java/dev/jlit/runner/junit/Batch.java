package dev.jlit.runner.junit;

import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.junit.platform.engine.EngineExecutionListener;
import org.junit.platform.engine.TestDescriptor;

/**
 * The nodes of one origin, which run together.
 *
 * @param tops the engine's children that belong to it
 */
record Batch(List<TestDescriptor> tops, Runner runner) {
  /** Runs the files that {@code progress} waits for, and says why it stopped early, if it did. */
  @FunctionalInterface
  interface Runner {
    Optional<String> run(EngineReporter progress, SettingUse use, BooleanSupplier cancelled);
  }

  void execute(EngineExecutionListener listener, SettingUse use, BooleanSupplier cancelled) {
    // The launcher's filters may have removed some.
    List<TestDescriptor> left = tops.stream().filter(top -> top.getParent().isPresent()).toList();
    EngineReporter progress = new EngineReporter(left, listener);
    progress.begin(use);
    Optional<String> stopCause;
    try {
      stopCause = progress.isWaiting() ? runner.run(progress, use, cancelled) : Optional.empty();
    } catch (RuntimeException e) {
      progress.end(String.valueOf(e.getMessage()), new Outcome.Failed(e));
      return;
    }
    progress.end(stopCause);
  }
}
