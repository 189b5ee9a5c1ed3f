package dev.jlit.runner.rewrite.repair;

import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.TestId;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.rewrite.Rewriter;
import dev.jlit.runner.rewrite.Trial;
import dev.jlit.runner.rewrite.Update;
import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.support.JlitException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Updates the failed tests of a finished run.
 *
 * <p>Each test runs twice more, however much it needs changed. A recording run records what its
 * comparisons receive, and the edits are worked out from that in memory. A {@link Trial} then
 * writes them, and keeps those with which the tests pass.
 */
public final class Updater {
  private final Session run;
  private final Path folder;
  private final Regenerator regenerator;
  private boolean split;

  /**
   * Files under {@code folder} are named by their paths from there. Tests that the regenerator
   * recognizes are left to it, instead of being repaired line by line.
   */
  public Updater(Session run, Path folder, Regenerator regenerator) {
    this.regenerator = regenerator;
    this.run = run;
    this.folder = folder.toAbsolutePath();
  }

  /** Whether lines on which the cells of a matrix differ get a prefix for each version. */
  public Updater split(boolean value) {
    split = value;
    return this;
  }

  /**
   * Tries each failed test, and tells the listener once for all its cells.
   *
   * @return the result, in which each updated test that allows a retry is FIXED
   */
  public RunResult updateAll(RunResult result, BiConsumer<TestCase, Update> listener) {
    if (run.isCancelled() || result.with(ResultCode.FAIL).isEmpty()) {
      return result;
    }
    Map<TestId, ResultCode> codes = new HashMap<>();
    result.tests().forEach(test -> codes.put(test.id(), test.code()));
    SuiteUpdates bySuites = new SuiteUpdates(run, result);
    Map<TestCase, ResultCode> verdicts = new LinkedHashMap<>();
    for (TestCase test : run.discovered()) {
      verdicts.put(test.whole(), codes.getOrDefault(test.id(), ResultCode.EXCLUDED));
    }
    Rewriter rewriter = new Rewriter(run, folder);
    Map<TestCase, ResultCode> left = new LinkedHashMap<>(verdicts);
    left.replaceAll((test, code) -> bySuites.of(test) == null ? code : ResultCode.EXCLUDED);
    try (RestOfSuites rest = new RestOfSuites(run)) {
      List<TestCase> failed =
          left.keySet().stream().filter(test -> left.get(test) == ResultCode.FAIL).toList();
      rewriter.attempt(failed, () -> propose(left, rest, rewriter));
      rewriter.verify();
    }
    Map<TestId, TestResult> fixed = new HashMap<>(rewriter.fixed());
    fixed.putAll(bySuites.fixed());
    Set<Path> told = new HashSet<>();
    verdicts.forEach(
        (test, code) -> {
          if (code == ResultCode.FAIL && told.add(test.source())) {
            Update own = bySuites.of(test);
            listener.accept(test, own != null ? own : rewriter.outcomeOf(test));
          }
        });
    List<TestResult> tests =
        result.tests().stream().map(first -> finalResult(first, fixed.get(first.id()))).toList();
    return new RunResult(
        tests, result.startMillis(), result.seconds(), result.stopCause(), result.setup());
  }

  private void propose(Map<TestCase, ResultCode> verdicts, RestOfSuites rest, Rewriter rewriter)
      throws IOException, RefusedUpdateException {
    try {
      for (TestGroup group : TestGrouper.of(run, verdicts, rest)) {
        rewriter.attempt(
            group.failedTests(), () -> rewriter.propose(group.propose(regenerator, split)));
      }
    } catch (JlitException e) {
      throw new RefusedUpdateException(
          "cannot tell which other tests read its files: " + e.getMessage());
    }
  }

  private static TestResult finalResult(TestResult first, @Nullable TestResult retry) {
    return retry == null
        ? first
        : TestResult.of(first.id(), first.source(), ResultCode.FIXED, "", 0)
            .withAttempts(retry.attempts(), retry.maxAttempts())
            .withTiming(first.timing())
            .withPlacement(first.placement());
  }
}
