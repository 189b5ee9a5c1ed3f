package dev.jlit.runner.rewrite.repair;

import dev.jlit.filecheck.explain.Terminal;
import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.TestId;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.rewrite.Update;
import dev.jlit.runner.suite.config.SuiteUpdater;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.support.JlitException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Offers failed tests to their suites' own updaters, which come before jlit's. */
final class SuiteUpdates {
  private final Session run;
  private final Map<Path, Update> updates = new HashMap<>();
  private final Map<TestId, TestResult> fixed = new HashMap<>();

  SuiteUpdates(Session run, RunResult result) {
    this.run = run;
    Map<TestId, TestResult> failures = new HashMap<>();
    result.with(ResultCode.FAIL).forEach(test -> failures.put(test.id(), test));
    for (TestCase test : run.discovered()) {
      SuiteUpdater updater = test.config().updater();
      TestResult failure = failures.get(test.id());
      if (updater != null && failure != null && of(test) == null && !run.isCancelled()) {
        offer(test, failure, updater);
      }
    }
  }

  /** Null if the suite left the test's file to jlit. */
  @Nullable Update of(TestCase test) {
    return updates.get(test.source());
  }

  /** The passing results of the updated tests that allow a retry. */
  Map<TestId, TestResult> fixed() {
    return fixed;
  }

  private void offer(TestCase test, TestResult failure, SuiteUpdater updater) {
    try {
      String said = updater.update(test, failure, run.newCancellableScope());
      if (said != null) {
        updates.put(test.source(), verify(test, harmless(said)));
      }
    } catch (JlitException e) {
      String reason = String.join("\n", harmless(String.valueOf(e.getMessage())));
      updates.put(test.source(), new Update.Refused(reason));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      run.cancel("interrupted");
    }
  }

  private Update verify(TestCase test, List<String> said) {
    TestResult again = run.runAlone(test, run.options());
    if (again.code() != ResultCode.PASS) {
      return new Update.Refused(
          "it ends as %s after the config's updater, whose changes stay:\n%s"
              .formatted(again.code(), String.join("\n", said)));
    }
    if (again.maxAttempts() > 1) {
      fixed.put(test.id(), again);
    }
    return new Update.Applied(said, again.maxAttempts() > 1);
  }

  private static List<String> harmless(String text) {
    return text.lines().map(Terminal::harmless).toList();
  }
}
