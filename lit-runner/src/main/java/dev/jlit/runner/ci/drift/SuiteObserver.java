package dev.jlit.runner.ci.drift;

import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.suite.config.Cell;
import dev.jlit.runner.suite.config.TestCase;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;

/** Runs the selected tests of a session for what their commands print, and not for verdicts. */
public final class SuiteObserver extends Observer {
  private final Session session;
  private final Map<Run, TestCase> tests = new LinkedHashMap<>();
  private final Set<String> unsupported = ConcurrentHashMap.newKeySet();

  public SuiteObserver(Session session) {
    this.session = session;
    TestNames names = new TestNames(session);
    session.selected().stream()
        .filter(test -> test.config().script() != null)
        .forEach(test -> tests.put(names.runOf(test), test));
  }

  /** A sentence for each kind of test of which the runs so far saw no commands. */
  public List<String> omissions() {
    List<String> omissions = new ArrayList<>();
    session.selected().stream()
        .filter(test -> test.config().script() == null)
        .map(test -> "the tests of " + test.id().suite() + " whose format has no RUN lines")
        .distinct()
        .forEach(omissions::add);
    if (!unsupported.isEmpty()) {
      omissions.add(
          "unsupported tests: %d, such as %s"
              .formatted(unsupported.size(), Collections.min(unsupported)));
    }
    return omissions;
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
    BiConsumer<Run, Transcript> noting =
        sink.andThen(
            (run, seen) -> {
              if (seen.whyCutShort().equals(ResultCode.UNSUPPORTED.name())) {
                unsupported.add(run.test());
              }
            });
    session.runAside(
        runs.stream().map(tests::get).toList(),
        settings,
        new RunObserver(session, ReadLimits.forComparing(session::isCancelled), store, noting));
    if (session.isCancelled()) {
      throw new CancellationException();
    }
  }
}
