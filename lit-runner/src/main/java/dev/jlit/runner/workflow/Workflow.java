package dev.jlit.runner.workflow;

import dev.jlit.runner.ci.baseline.TestJudge;
import dev.jlit.runner.ci.drift.MatrixWatch;
import dev.jlit.runner.ci.store.SetupRecorder;
import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.engine.schedule.TestEvents;
import dev.jlit.runner.engine.schedule.TestTimes;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.RunSetup;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.rewrite.generate.Generator;
import dev.jlit.runner.rewrite.repair.Updater;
import dev.jlit.runner.run.PlannedTest;
import dev.jlit.runner.run.ReportFormat;
import dev.jlit.runner.run.Reporting;
import dev.jlit.runner.run.RunListener;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.run.Target;
import dev.jlit.runner.run.TestRun;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.support.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One run, in the steps that every front end takes: {@link #open} finds the tests, {@link
 * #validate} refuses what could not be done, and an {@link Execution} runs, updates, judges and
 * reports.
 */
public final class Workflow implements TestRun {
  /** Serves {@link TestRun#discover}. */
  public static final class Provider implements TestRun.Provider {
    /** For the service loader. */
    public Provider() {}

    @Override
    public TestRun discover(List<Target> targets, RunOptions options, Consumer<Message> messages) {
      Workflow workflow = open(targets, options, messages::accept, new ProcessScope());
      try {
        workflow.validate();
        return workflow;
      } catch (RuntimeException e) {
        workflow.close();
        throw e;
      }
    }
  }

  private final Session session;
  private final FrontEnd frontEnd;

  /** Null for a plain run, which should not pay for describing its tools. */
  private @Nullable Gate gate;

  private @Nullable SetupRecorder recorder;

  private Workflow(Session session, FrontEnd frontEnd) {
    this.session = session;
    this.frontEnd = frontEnd;
  }

  /**
   * Evaluates the configs and finds the tests. It writes nothing.
   *
   * @param scope cancelling it ends a config that hangs, and later the run
   * @throws JlitException if a path is missing, a config is at fault, there is no test, or no suite
   *     reads a param
   */
  public static Workflow open(
      List<Target> targets, RunOptions options, FrontEnd frontEnd, ProcessScope scope) {
    Reporting reporting = options.reporting();
    boolean reportsLogs =
        reporting.reports().containsKey(ReportFormat.JSON)
            || reporting.reports().containsKey(ReportFormat.RESULT_DB);
    RunOptions own =
        options
            .copy()
            .keepGoing(options.keepGoing() || reporting.hasBaseline())
            .keepPassingOutput(
                options.keepPassingOutput() || (reportsLogs && !reporting.failuresOnly()));
    Session session = Session.open(targets, own, frontEnd::say, scope);
    List<String> unread = new ArrayList<>();
    for (String param : session.unreadParams()) {
      if (!frontEnd.excusesUnreadParam(param)) {
        unread.add(param);
      }
    }
    if (!unread.isEmpty()) {
      session.close();
      throw new JlitException(
          "no suite of this run reads the param '"
              + String.join("' or '", unread)
              + "'; lit.toml declares params under [params], [tools] and [matrix]");
    }
    return new Workflow(session, frontEnd);
  }

  /** Refuses a filter that matches nothing, and a baseline or a report that is unusable. */
  public void validate() {
    if (session.options().split() && !session.options().updateTests()) {
      throw new JlitException("--split needs --update-tests");
    }
    requireMatchingTests();
    if (session.selected().isEmpty()) {
      explainEmptySelection();
    }
    Reporting reporting = session.options().reporting();
    if (reporting.hasBaseline()
        || !reporting.reports().isEmpty()
        || hasMatrix()
        || frontEnd.wantsJudgement()) {
      Gate prepared = new Gate(session.options(), frontEnd);
      recorder = prepared.admit(session);
      gate = prepared;
    }
  }

  /** The part of {@link #validate} that says nothing, touches no file and asks no tool. */
  public void requireMatchingTests() {
    if (session.matching().isEmpty()
        && !hasNothingToRerun()
        && !frontEnd.excusesUnmatchedFilter()
        && !session.options().selection().allowsEmptyRuns()) {
      throw new JlitException(
          unmatchedFilter() + "; " + frontEnd.nameOf(Setting.ALLOW_EMPTY_RUNS) + " accepts that");
    }
  }

  private void explainEmptySelection() {
    if (hasNothingToRerun()) {
      frontEnd.say(Message.note("no test failed last time, so there is nothing to rerun"));
    } else if (!session.matching().isEmpty()) {
      frontEnd.say(Message.warning("this shard has no tests; use fewer shards"));
    } else if (!frontEnd.excusesUnmatchedFilter()) {
      frontEnd.say(Message.warning(unmatchedFilter()));
    }
  }

  private boolean hasNothingToRerun() {
    RunOptions options = session.options();
    return options.selection().onlyFailed()
        && !options.reporting().hasBaseline()
        && TestTimes.noneFailed(session.discovered());
  }

  private String unmatchedFilter() {
    return "filter did not match any tests (of " + session.discovered().size() + " discovered)";
  }

  /** Whether the run has a matrix, be it from the options or from a config. */
  private boolean hasMatrix() {
    for (TestCase test : session.discovered()) {
      if (!test.id().cell().isEmpty()) {
        return true;
      }
    }
    return false;
  }

  public Session session() {
    return session;
  }

  /** What is known of the run before it starts. It is described only if it is judged. */
  public RunSetup setup() {
    return recorder == null
        ? RunSetup.undescribed(session.options().folder().toString())
        : recorder.setup();
  }

  /** Holds each test against the baseline as it ends; empty without one. */
  public Optional<TestJudge> judgeOfTests() {
    return gate == null ? Optional.empty() : gate.judgeOfTests(setup());
  }

  /** Call it after {@link #validate}, and before any of these tests runs. */
  public Execution newExecution(List<TestCase> tests) {
    return new Execution(tests);
  }

  /** One run of some tests. Whoever schedules them passes on its events, and then concludes it. */
  public final class Execution {
    private final @Nullable MatrixWatch watch;
    private final @Nullable SecondRuns secondRuns =
        gate == null ? null : new SecondRuns(session, frontEnd);

    private Execution(List<TestCase> tests) {
      watch = gate != null && hasMatrix() ? MatrixWatch.of(session, tests).orElse(null) : null;
    }

    /** The caller's listener, and then what compares toolchains and repeats tests. */
    public TestEvents after(TestEvents listener) {
      TestEvents events = watch == null ? listener : listener.andThen(watch.events());
      return secondRuns == null ? events : events.andThen(secondRuns);
    }

    /**
     * Updates the failed tests, judges the run, and writes its reports and its baseline.
     *
     * @throws JlitException if a file could not be written; the others are written all the same
     */
    public RunResult conclude(RunResult ran) {
      RunResult result = session.options().updateTests() ? update(ran) : ran;
      if (recorder != null) {
        result = recorder.record(result);
      }
      if (watch != null) {
        result = result.withSetup(result.setup().withDiffs(watch.finish()));
      }
      frontEnd.finished(result);
      if (gate == null || secondRuns == null) {
        return result;
      }
      result = secondRuns.run(result, judgeOfTests());
      return gate.conclude(result, secondRuns.results());
    }

    private RunResult update(RunResult ran) {
      RunOptions options = session.options();
      return new Updater(session, options.folder(), new Generator())
          .split(options.split())
          .updateAll(ran, frontEnd::updated);
    }
  }

  /** Runs these tests and concludes. The others are EXCLUDED in the result. */
  public RunResult run(List<TestCase> tests, TestEvents listener) {
    Execution execution = newExecution(tests);
    return execution.conclude(session.run(tests, execution.after(listener)));
  }

  @Override
  public RunResult execute(List<? extends PlannedTest> tests, RunListener listener) {
    TestEvents events =
        new TestEvents() {
          @Override
          public void started(TestCase test) {
            listener.started(test);
          }

          @Override
          public void finished(TestCase test, TestResult result) {
            listener.finished(test, result);
          }
        };
    return run(tests.stream().map(TestCase.class::cast).toList(), events);
  }

  @Override
  public List<TestCase> discovered() {
    return session.discovered();
  }

  @Override
  public List<TestCase> selected() {
    return session.selected();
  }

  @Override
  public void cancel(String cause) {
    session.cancel(cause);
  }

  @Override
  public void close() {
    session.close();
  }
}
