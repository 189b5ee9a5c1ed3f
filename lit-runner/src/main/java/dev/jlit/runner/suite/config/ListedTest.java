package dev.jlit.runner.suite.config;

import dev.jlit.runner.result.TestId;
import org.jspecify.annotations.Nullable;

/**
 * A test as its format lists it.
 *
 * @param file its path in the suite, with forward slashes
 * @param ownName the full name that the format gives it in place of the usual one. Such names tell
 *     the variants of one file apart
 */
public record ListedTest(String file, @Nullable String ownName) {
  private static final String AFTER_SUITE = " :: ";

  public ListedTest(String file) {
    this(file, null);
  }

  /** An own name that has no suite in it gets this one. */
  public TestId idIn(String suite, Cell cell) {
    if (ownName == null) {
      return new TestId(suite, file, cell.name());
    }
    int end = ownName.indexOf(AFTER_SUITE);
    return end < 0
        ? new TestId(suite, ownName, cell.name())
        : new TestId(
            ownName.substring(0, end), ownName.substring(end + AFTER_SUITE.length()), cell.name());
  }
}
