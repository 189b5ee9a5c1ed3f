package dev.jlit.runner.ci.drift;

import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.engine.schedule.TestEvents;
import dev.jlit.runner.result.ToolchainDiff;
import dev.jlit.runner.suite.config.TestCase;
import java.util.List;
import java.util.Optional;

/**
 * Compares the toolchains of a matrix by what its tests print anyway. It runs nothing again, and
 * reads within {@link ReadLimits#forWatching tight limits}, since the run is for its verdicts.
 */
public final class MatrixWatch {
  private final ObservationStore store = new ObservationStore();
  private final MatrixPairs pairs;
  private final TestEvents events;

  private MatrixWatch(Session session, MatrixPairs pairs) {
    this.pairs = pairs;
    events =
        new RunObserver(
            session,
            ReadLimits.forWatching(session::isCancelled),
            store,
            (run, transcript) -> pairs.add(run, transcript).forEach(Pair::count));
  }

  /** For a run of these tests; empty unless there are two cells to compare. */
  public static Optional<MatrixWatch> of(Session session, List<TestCase> tests) {
    MatrixPairs pairs =
        new MatrixPairs(
            session.discovered().stream().map(TestCase::cell).toList(),
            tests.stream().map(new TestNames(session)::runOf).toList());
    return pairs.hasSteps() ? Optional.of(new MatrixWatch(session, pairs)) : Optional.empty();
  }

  public TestEvents events() {
    return events;
  }

  /** One for each step along an axis of the matrix. Ask when the tests have ended. */
  public List<ToolchainDiff> finish() {
    store.close();
    return pairs.diffs();
  }
}
