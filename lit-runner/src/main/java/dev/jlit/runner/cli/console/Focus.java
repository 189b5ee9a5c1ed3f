package dev.jlit.runner.cli.console;

import dev.jlit.runner.result.TestResult;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Which tests the terminal leaves to the table or the verdict that ends a run.
 *
 * @param known whether a test fails as the baseline says; null without a baseline
 * @param onlyTable whether the run is a matrix too large to be read test by test
 */
public record Focus(@Nullable Predicate<TestResult> known, boolean onlyTable) {
  /** That of a plain run. */
  public static final Focus EVERY_TEST = new Focus(null, false);

  boolean shows(TestResult test) {
    return !onlyTable && !isKnown(test);
  }

  boolean isKnown(TestResult test) {
    return known != null && known.test(test);
  }
}
