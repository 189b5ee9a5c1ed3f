package dev.jlit.filecheck.regex;

/** Facts that hold of a pattern when they hold of any of its parts, as bits to be or-ed. */
final class Traits {
  /** A set or a literal inside a fragment can match a newline. */
  static final int SPANS_LINES = 1;

  /** There is a back-reference. */
  static final int REFERS_BACK = 2;

  /** Something is beyond {@link DirectMatcher}. */
  static final int NEEDS_AUTOMATON = 4;

  /** A line anchor stands outside all parentheses. */
  static final int ANCHORED = 8;

  private Traits() {}
}
