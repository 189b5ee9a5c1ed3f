package dev.jlit.runner.rewrite.record;

import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.engine.schedule.TestEvents;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.shell.builtin.BuiltinOverride;
import dev.jlit.runner.suite.config.TestCase;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** A parallel run of some tests in which a {@link Recorder} replaces FileCheck and diff. */
public final class RecordingRun {
  private final Map<TestCase, Recorder> recorders = new ConcurrentHashMap<>();
  private final Map<TestCase, Recording> recordings = new ConcurrentHashMap<>();

  /** A line's in-process commands run on the thread that announces it. */
  @SuppressWarnings("ThreadLocalUsage") // Its workers end with the recording run.
  private final ThreadLocal<Recorder.LineCalls> current = new ThreadLocal<>();

  private RecordingRun() {}

  /**
   * One recording for each test, in their order; after a cancellation, only for those that ended.
   * Lint errors stop no test. Nothing is recorded under an external shell.
   */
  public static List<Recording> record(Session session, List<TestCase> tests) {
    return new RecordingRun().run(session, tests);
  }

  private List<Recording> run(Session session, List<TestCase> tests) {
    for (TestCase test : tests) {
      recorders.put(test, new Recorder(test, session.temporaryFolder()));
    }
    RunOptions settings =
        session
            .options()
            .copy()
            .strict(false)
            .keepGoing(true)
            .maxFailures(0)
            .keepPassingOutput(false)
            .command(Recorder.FILE_CHECK, (BuiltinOverride) call -> current.get().fileCheck(call))
            .command(Recorder.DIFF, (BuiltinOverride) call -> current.get().diff(call));
    session.runAside(tests, settings, new Events());
    return tests.stream()
        .filter(test -> recordings.containsKey(test))
        .map(test -> recordings.get(test))
        .toList();
  }

  private final class Events implements TestEvents {
    @Override
    public void lineStarted(TestCase test, int line) {
      current.set(Objects.requireNonNull(recorders.get(test)).begin(line));
    }

    @Override
    public void finished(TestCase test, TestResult result) {
      recordings.put(test, Objects.requireNonNull(recorders.remove(test)).finish(result));
    }
  }
}
