package dev.jlit.filecheck;

import dev.jlit.filecheck.explain.Explanation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A directive that the input did not satisfy.
 *
 * @param check the directive
 * @param cause how it failed
 * @param message the diagnostic's first line, such as {@code CHECK: expected string not found in
 *     input}
 * @param expected the pattern with the values of its variables filled in
 * @param actual the input line of {@code found}, else of {@code intendedMatch}, else the first one
 *     searched
 * @param variables the variables and expressions that the pattern uses
 * @param searched the part of the input that was searched
 * @param found the match that is forbidden or misplaced, or null if nothing matched
 * @param intendedMatch where the input comes closest to a pattern that was not found, or null
 * @param excerpt the input around these places
 * @param explanation the cause and the closest input; null past the first {@value
 *     Result#MAX_EXPLAINED} of a result's failures, though not of its mismatches, or if the options
 *     ask for none
 */
public record Failure(
    Check check,
    Cause cause,
    String message,
    String expected,
    String actual,
    List<Variable> variables,
    Span searched,
    @Nullable Span found,
    @Nullable Position intendedMatch,
    Excerpt excerpt,
    @Nullable Explanation explanation) {

  /** Copies the list. */
  public Failure {
    variables = List.copyOf(variables);
  }

  /** How a directive failed. */
  public enum Cause {
    /** The pattern is not in the searched range. */
    NOT_FOUND,
    /** The pattern of a negative check is in the searched range. */
    FORBIDDEN,
    /** The pattern was found, but not on the line that NEXT, SAME or EMPTY demands. */
    WRONG_LINE,
    /** The pattern could not be evaluated: a variable is undefined, or a value does not fit. */
    INVALID_PATTERN
  }

  /**
   * A use of a variable or of a numeric expression.
   *
   * @param name as written between the brackets, such as {@code REG} or {@code N+1}
   * @param value the text that stood in for it, or null if it has none
   */
  public record Variable(String name, @Nullable String value) {}
}
