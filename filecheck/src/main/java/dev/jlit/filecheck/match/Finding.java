package dev.jlit.filecheck.match;

import dev.jlit.filecheck.syntax.Directive;
import dev.jlit.filecheck.syntax.Fault;
import dev.jlit.filecheck.text.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one search for a directive's pattern came to.
 *
 * @param repeat which of the directive's repeats was searched for, from 1
 * @param searched the part of the input that was searched
 * @param match where the pattern was found, or null
 * @param related for {@link Fate#DISCARDED}, the earlier match that it overlaps; for {@link
 *     Fate#MISSING} and {@link Fate#INVALID}, the possible intended match if there is one
 * @param substitutions the pattern's uses of variables and expressions, in its order
 * @param captures the variables that the match defined, in the order of the input
 * @param earlier for each of the first failures, the latest successful matches before it
 */
public record Finding(
    Directive directive,
    Fate outcome,
    int repeat,
    Range searched,
    @Nullable Range match,
    @Nullable Range related,
    List<Substitution> substitutions,
    List<Capture> captures,
    List<Success> earlier) {

  /** What it means for the directive. */
  public enum Fate {
    /** Found, as it should be. */
    MATCHED,
    /** Found by a DAG where an earlier one matched, so the search goes on. */
    DISCARDED,
    /** Not found, as a NOT demands. */
    ABSENT,
    /** Found, but not on the line that the directive demands. */
    WRONG_LINE,
    /** Found, though a NOT forbids it. */
    FORBIDDEN,
    /** Not found, though it should be. */
    MISSING,
    /** Not searched for, since a substitution has no value. */
    INVALID;

    public boolean isFailure() {
      return this != MATCHED && this != DISCARDED && this != ABSENT;
    }
  }

  /**
   * A use of a variable or expression.
   *
   * @param written where its name or text stands in the directive's source
   * @param value what stands in for it, or null if there are faults
   */
  @SuppressWarnings("ArrayRecordComponent")
  public record Substitution(Range written, byte @Nullable [] value, List<Fault> faults) {}

  /** The text that a match gave to a variable. */
  public record Capture(String name, Range range) implements Comparable<Capture> {
    @Override
    public int compareTo(Capture other) {
      return Integer.compare(range.start(), other.range.start());
    }
  }

  /** A match that satisfied a directive. */
  public record Success(Directive directive, Range range) {}
}
