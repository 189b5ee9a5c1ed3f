package dev.jlit.filecheck.regex;

/** The bounds that keep a regex from exhausting the stack, the heap or the user's patience. */
final class Limits {
  /** Parentheses inside one another. */
  static final int NESTING = 200;

  /** Elements of a fragment, once its bounds such as {@code {9}} are written out. */
  static final int SIZE = 100_000;

  /** Elements of a whole pattern that needs an automaton, the bytes of its literals included. */
  static final int PATTERN_SIZE = 2_000_000;

  /** The captures of such a pattern multiplied by its elements. */
  static final int CAPTURES_TIMES_SIZE = 4_000_000;

  /** Steps of one search with back-references, whatever the length of the input. */
  static final long BASE_STEPS = 500_000_000;

  /** The further steps that each byte of input earns it. */
  static final long STEPS_PER_BYTE = 256;

  /** Choices that a search with back-references can have open at once. */
  static final int OPEN_CHOICES = 4_000_000;

  private Limits() {}

  static RegexLimitException tooDeep() {
    return new RegexLimitException("regex is nested more than " + NESTING + " deep");
  }

  static RegexLimitException tooLarge(int limit) {
    return new RegexLimitException(
        "regex has more than " + limit + " elements once its repeats are written out");
  }

  static RegexLimitException tooManyCaptures() {
    return new RegexLimitException("pattern has too many captures for its size; split it");
  }

  static RegexLimitException tooCostly() {
    return new RegexLimitException(
        "the search for a pattern with back-references is too costly; narrow what it captures");
  }
}
