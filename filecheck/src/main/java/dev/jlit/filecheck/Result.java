package dev.jlit.filecheck;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one check of an input found: immutable plain data, of bounded size.
 *
 * @param status the verdict
 * @param checkFile the check file's name, as it was given
 * @param inputFile the input's name, as it was given, or {@code <stdin>}
 * @param failures the directives that failed, at most the first {@value #MAX_FAILURES}; empty
 *     unless the status is {@link Status#FAILED}
 * @param problem why no verdict was reached; null unless the status is {@link Status#ERROR}
 * @param diagnostic what the command line prints, without colour and cut to a bounded length; empty
 *     for a pass
 * @param mismatches the first failure and all that lie behind it, found by going on as if each were
 *     repaired; at most {@value #MAX_MISMATCHES}. Empty if the options ask for no explanations
 * @param complete false if the search for mismatches stopped at a limit, or was not made
 * @param input what the mismatches were found in
 */
public record Result(
    Status status,
    String checkFile,
    String inputFile,
    List<Failure> failures,
    @Nullable Problem problem,
    String diagnostic,
    List<Mismatch> mismatches,
    boolean complete,
    CheckedInput input) {

  /** How many failures a result describes. */
  public static final int MAX_FAILURES = 20;

  /** How many of them have an explanation. */
  public static final int MAX_EXPLAINED = 3;

  /** How many mismatches a result describes. */
  public static final int MAX_MISMATCHES = 1000;

  /** The row of an {@link #explanation} that comes after the first failure. */
  public static final String FURTHER_MISMATCHES = "further mismatches:";

  /** Copies the lists. */
  public Result {
    failures = List.copyOf(failures);
    mismatches = List.copyOf(mismatches);
  }

  /** A result without its input. */
  public Result(
      Status status,
      String checkFile,
      String inputFile,
      List<Failure> failures,
      @Nullable Problem problem,
      String diagnostic,
      List<Mismatch> mismatches,
      boolean complete) {
    this(
        status,
        checkFile,
        inputFile,
        failures,
        problem,
        diagnostic,
        mismatches,
        complete,
        CheckedInput.NONE);
  }

  /** A result for which no mismatches were sought. */
  public Result(
      Status status,
      String checkFile,
      String inputFile,
      List<Failure> failures,
      @Nullable Problem problem,
      String diagnostic) {
    this(
        status, checkFile, inputFile, failures, problem, diagnostic, List.of(), failures.isEmpty());
  }

  /** Whether the input satisfied every directive. */
  public boolean passed() {
    return status == Status.PASSED;
  }

  /**
   * Why the input failed, for a terminal: the first failure in full, and then a row for each
   * further mismatch, or for all that are alike. Empty if the failure has no explanation.
   *
   * @param name what to call the check file
   * @param width the columns that a row should take
   */
  public List<String> explanation(String name, int width) {
    return MismatchRows.of(this, name, width);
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
   * @param reason the sort of fault
   * @param message one line, such as {@code invalid regex: parentheses not balanced}
   * @param position its place in the check file, or null if the fault lies elsewhere
   */
  public record Problem(Reason reason, String message, @Nullable Position position) {}

  /** The sorts of {@link Problem}. */
  public enum Reason {
    /** The check file, a prefix or a definition is malformed, or there are no directives. */
    INVALID_CHECKS,
    /** The input is empty, and that was not allowed. */
    EMPTY_INPUT,
    /** The input is UTF-16, in which no pattern would ever be found. */
    UTF16_INPUT,
    /** The checks or a search ran into a limit, or the thread was interrupted. */
    ABANDONED
  }
}
