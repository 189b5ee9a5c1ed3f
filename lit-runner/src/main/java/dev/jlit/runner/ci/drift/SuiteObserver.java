package dev.jlit.runner.ci.drift;

import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.suite.config.Cell;
import dev.jlit.runner.suite.config.TestCase;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.BiConsumer;

/** Runs the selected tests of a session for what their commands print, and not for verdicts. */
public final class SuiteObserver extends Observer {
  private final Session session;
  private final Map<Run, TestCase> tests = new LinkedHashMap<>();

  public SuiteObserver(Session session) {
    this.session = session;
    TestNames names = new TestNames(session);
    session.selected().stream()
        .filter(test -> test.config().script() != null)
        .forEach(test -> tests.put(names.runOf(test), test));
  }

  @Override
  List<Cell> cells() {
    return session.discovered().stream().map(TestCase::cell).toList();
  }

  @Override
  List<Run> runs() {
    return List.copyOf(tests.keySet());
  }

  @Override
  void observe(
      List<Run> runs, boolean isCold, ObservationStore store, BiConsumer<Run, Transcript> sink) {
    RunOptions settings =
        session.options().copy().strict(false).keepGoing(true).keepPassingOutput(false);
    settings.coldStart(settings.coldStart() || isCold);
    session.runAside(
        runs.stream().map(tests::get).toList(),
        settings,
        new RunObserver(session, ReadLimits.forComparing(session::isCancelled), store, sink));
    if (session.isCancelled()) {
      throw new CancellationException();
    }
  }
}
