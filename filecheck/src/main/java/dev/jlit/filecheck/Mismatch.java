package dev.jlit.filecheck;

import dev.jlit.filecheck.explain.Change;
import dev.jlit.filecheck.explain.Explanation;
import java.util.StringJoiner;

/**
 * A directive that fails, or that would fail once those before it were repaired.
 *
 * @param failure its excerpt holds only the one line that matters
 * @param certain false if it may be a mere consequence of an earlier mismatch, which left its place
 *     or its variables unknown. The same checks and input always give the same mismatches
 */
public record Mismatch(Failure failure, boolean certain) {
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
