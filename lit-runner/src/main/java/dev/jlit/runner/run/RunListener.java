package dev.jlit.runner.run;

import dev.jlit.runner.result.TestResult;

/** Hears about tests as they run. Calls come from worker threads, but never two at once. */
@FunctionalInterface
public interface RunListener {
  /** A listener for callers that only want the run's result. */
  RunListener NONE = (test, result) -> {};

  default void started(PlannedTest test) {}

  /** Called once for each started test. One that the run's end cut short is SKIPPED. */
  void finished(PlannedTest test, TestResult result);
}
