package dev.jlit.runner.cli.console;

import dev.jlit.runner.ci.baseline.TestJudge;
import dev.jlit.runner.result.RunSetup;
import dev.jlit.runner.result.TestResult;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Which tests the terminal leaves to the table or the verdict that ends a run.
 *
 * @param known whether a test fails as the baseline says; null without a baseline
 * @param onlyTable whether the run is a matrix too large to be read test by test
 */
public record ResultFilter(@Nullable Predicate<TestResult> known, boolean onlyTable) {
  /** A matrix with more results than this is shown by its table alone. */
  private static final int RESULTS_READ_ONE_BY_ONE = 24;

  /** Who asks for logs gets every test. */
  public static ResultFilter of(
      Display display, RunSetup setup, Optional<TestJudge> judge, int results) {
    if (display.logs() != Display.Amount.OFF || setup.suites().isEmpty()) {
      return new ResultFilter(null, false);
    }
    boolean onlyMatrix = setup.suites().stream().allMatch(suite -> suite.cells().size() > 1);
    return new ResultFilter(
        judge.isEmpty() ? null : judge.get()::isKnown,
        onlyMatrix && results > RESULTS_READ_ONE_BY_ONE);
  }

  boolean shows(TestResult test) {
    return !onlyTable && !isKnown(test);
  }

  boolean isKnown(TestResult test) {
    return known != null && known.test(test);
  }
}
