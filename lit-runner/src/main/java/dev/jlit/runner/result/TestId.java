package dev.jlit.runner.result;

/**
 * Names one run of one test.
 *
 * @param path the path within the suite, with forward slashes
 * @param cell the matrix cell, such as {@code clang=clang-19}; empty without a matrix
 */
public record TestId(String suite, String path, String cell) implements Comparable<TestId> {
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
    int order = suite.compareTo(other.suite);
    order = order != 0 ? order : path.compareTo(other.path);
    return order != 0 ? order : cell.compareTo(other.cell);
  }
}
