package dev.jlit.runner.ci.drift;

import dev.jlit.runner.suite.config.Cell;
import java.util.List;
import java.util.function.BiConsumer;

/** Runs the commands of a suite or of a build, as often as a comparison needs them. */
public abstract sealed class Observer permits BuildObserver, SuiteObserver {
  /** One test, or one source file, under one toolchain. */
  record Run(String test, Cell cell) {}

  /** Every toolchain, also if it has nothing to run. */
  abstract List<Cell> cells();

  abstract List<Run> runs();

  /**
   * Runs these, several at once, and throws if it is stopped.
   *
   * @param isCold whether no command may be forked from a loaded tool, whose addresses it would
   *     share
   * @param sink it is called by one thread at a time
   */
  abstract void observe(
      List<Run> runs, boolean isCold, ObservationStore store, BiConsumer<Run, Transcript> sink);
}
