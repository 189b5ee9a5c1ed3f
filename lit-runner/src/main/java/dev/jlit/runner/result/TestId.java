package dev.jlit.runner.result;

import java.util.Comparator;

/**
 * Names one run of one test.
 *
 * @param path the path within the suite, with forward slashes
 * @param cell the matrix cell, such as {@code clang=clang-19}; empty without a matrix
 */
public record TestId(String suite, String path, String cell) implements Comparable<TestId> {
  private static final Comparator<TestId> ORDER =
      Comparator.comparing(TestId::suite).thenComparing(TestId::path).thenComparing(TestId::cell);

  /** lit's name for the test, which is the same in every cell. */
  public String testName() {
    return suite + " :: " + path;
  }

  /** The name with its cell, as result lines and reports show it. */
  public String fullName() {
    return cell.isEmpty() ? testName() : testName() + " [" + cell + "]";
  }

  @Override
  public int compareTo(TestId other) {
    return ORDER.compare(this, other);
  }
}
