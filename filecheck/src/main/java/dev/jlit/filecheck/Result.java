package dev.jlit.filecheck;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one check of an input found: immutable plain data, whose size does not grow with the input.
 *
 * @param status the verdict
 * @param checkFile the check file's name, as it was given
 * @param inputFile the input's name, as it was given, or {@code <stdin>}
 * @param failures the directives that failed, at most the first {@value #MAX_FAILURES}; empty
 *     unless the status is {@link Status#FAILED}
 * @param problem why no verdict was reached; null unless the status is {@link Status#ERROR}
 * @param diagnostic what the command line prints, without colour and cut to a bounded length; empty
 *     for a pass
 */
public record Result(
    Status status,
    String checkFile,
    String inputFile,
    List<Failure> failures,
    @Nullable Problem problem,
    String diagnostic) {

  /** How many failures a result describes. */
  public static final int MAX_FAILURES = 20;

  /** Copies the list. */
  public Result {
    failures = List.copyOf(failures);
  }

  /** Whether the input satisfied every directive. */
  public boolean passed() {
    return status == Status.PASSED;
  }

  /** The verdict. */
  public enum Status {
    /** The input satisfied every directive. */
    PASSED,
    /** The input did not satisfy some directive. */
    FAILED,
    /** The options, the check file or the input could not be used. */
    ERROR
  }

  /**
   * Why no verdict was reached.
   *
   * @param message one line, such as {@code unterminated variable reference}
   * @param position its place in the check file, or null if the fault lies elsewhere
   */
  public record Problem(String message, @Nullable Position position) {}
}
