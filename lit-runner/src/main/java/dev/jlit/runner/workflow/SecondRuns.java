package dev.jlit.runner.workflow;

import dev.jlit.runner.ci.baseline.TestJudge;
import dev.jlit.runner.ci.baseline.VaryingFacts;
import dev.jlit.runner.engine.explain.FingerprintStore;
import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.engine.schedule.TestEvents;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.TestId;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.run.ReportFormat;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.support.Message;
import dev.jlit.runner.util.TextStore;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Runs some tests once more, cold: a regression, to tell whether it is steady, and a failure that a
 * baseline may come to hold, to measure its noise. No second run changes a verdict.
 */
final class SecondRuns implements TestEvents {
  private static final int UNSTEADY_NAMED = 10;

  private final Session session;
  private final FrontEnd frontEnd;
  private final TextStore facts;

  /** The test that gave each result, which for GoogleTest is the program that holds it. */
  private final Map<TestId, TestCase> sources = new ConcurrentHashMap<>();

  private final Map<TestId, TestResult> results = new ConcurrentHashMap<>();

  SecondRuns(Session session, FrontEnd frontEnd) {
    this.session = session;
    this.frontEnd = frontEnd;
    facts = new TextStore(session.temporaryFolder()::newFile);
  }

  @Override
  public void finished(TestCase test, TestResult result) {
    partsOf(result).forEach(part -> sources.put(part.id(), test));
  }

  /** Gives the run with the words marked that varied in its failures. */
  RunResult run(RunResult first, Optional<TestJudge> judge) {
    // An updated test is no longer the one that ran.
    if (!first.isComplete() || session.options().updateTests()) {
      return first;
    }
    Set<TestCase> tests = new LinkedHashSet<>();
    for (TestResult test : first.tests()) {
      TestCase source = sources.get(test.id());
      if (source != null
          && (isMeasured(test) || (judge.isPresent() && judge.get().isRegression(test)))) {
        tests.add(source);
      }
    }
    RunOptions cold =
        session.options().copy().coldStart(true).maxFailures(0).keepPassingOutput(false);
    int secondsLeft = cold.maxSeconds() - (int) Math.ceil(first.seconds());
    if (tests.isEmpty() || (cold.maxSeconds() > 0 && secondsLeft <= 0)) {
      return first;
    }
    frontEnd.say(
        Message.note(
            "running "
                + tests.size()
                + (tests.size() == 1 ? " test" : " tests")
                + " again, cold, to see what varies"));
    session.runAside(
        tests, cold.maxSeconds(Math.max(0, secondsLeft)), (test, result) -> keep(result));
    return withNoiseMarked(first);
  }

  /** A result file can become a baseline if every RUN line was tried. */
  private boolean isMeasured(TestResult test) {
    RunOptions options = session.options();
    boolean triesEveryLine = options.keepGoing() || !test.id().cell().isEmpty();
    boolean isRecorded =
        options.reporting().writeBaseline() != null
            || (triesEveryLine && options.reporting().reports().containsKey(ReportFormat.JSON));
    return isRecorded && (test.code() == ResultCode.FAIL || test.code() == ResultCode.XFAIL);
  }

  private void keep(TestResult result) {
    for (TestResult part : partsOf(result)) {
      if (part.code() != ResultCode.SKIPPED) {
        results.put(part.id(), FingerprintStore.keep(part.withoutCommands(null), facts));
      }
    }
  }

  private RunResult withNoiseMarked(RunResult first) {
    List<TestResult> tests = new ArrayList<>();
    List<String> unsteady = new ArrayList<>();
    for (TestResult test : first.tests()) {
      TestResult again = results.get(test.id());
      Optional<TestResult> marked =
          again != null && isMeasured(test) ? VaryingFacts.between(test, again) : Optional.of(test);
      tests.add(again == null ? test : FingerprintStore.keep(marked.orElse(test), facts));
      if (marked.isEmpty() && session.options().reporting().writeBaseline() != null) {
        unsteady.add(test.id().fullName());
      }
    }
    for (String name : unsteady.subList(0, Math.min(UNSTEADY_NAMED, unsteady.size()))) {
      frontEnd.announce(
          Message.warning(name + " did not fail in the same way twice, so it may stop the gate"));
    }
    return new RunResult(
        tests, first.startMillis(), first.seconds(), first.stopCause(), first.setup());
  }

  /** What became of the tests that ran again. */
  Map<TestId, TestResult> results() {
    return results;
  }

  private static List<TestResult> partsOf(TestResult result) {
    return result.parts().isEmpty() ? List.of(result) : result.parts();
  }
}
