package dev.jlit.filecheck;

import dev.jlit.filecheck.explain.Change;
import dev.jlit.filecheck.explain.Explanation;
import java.util.List;
import java.util.StringJoiner;

/**
 * A directive that fails, or that would fail once those before it were repaired.
 *
 * @param failure its excerpt holds only the one line that matters
 * @param certain false if it may be a mere consequence of an earlier mismatch, which left its place
 *     or its variables unknown. The same checks and input always give the same mismatches
 * @param repeatsFound how often a directive with a count did match
 * @param forbidden a negative check's first match on each line, on at most {@value #MAX_FORBIDDEN}
 */
public record Mismatch(Failure failure, boolean certain, int repeatsFound, List<Span> forbidden) {
  /** How many matches of a negative check are listed. */
  public static final int MAX_FORBIDDEN = 100;

  /** Copies the list. */
  public Mismatch {
    forbidden = List.copyOf(forbidden);
  }

  /** One of a directive that is neither negative nor counted. */
  public Mismatch(Failure failure, boolean certain) {
    this(failure, certain, 0, List.of());
  }

  /** The words that the input has in the directive's place, with blanks between; "" for none. */
  public String found() {
    Explanation explanation = failure.explanation();
    if (explanation == null) {
      return failure.actual();
    }
    StringJoiner words = new StringJoiner(" ");
    for (Change change : explanation.changes()) {
      if (!change.found().isEmpty()) {
        words.add(change.found());
      }
    }
    return words.toString();
  }
}
