package dev.jlit.filecheck.syntax;

import static java.nio.charset.StandardCharsets.US_ASCII;

/** What a directive demands. */
public enum Kind {
  PLAIN(""),
  NEXT("-NEXT"),
  SAME("-SAME"),
  EMPTY("-EMPTY"),
  COUNT("-COUNT"),
  NOT("-NOT"),
  DAG("-DAG"),
  LABEL("-LABEL"),
  /** The end of the input: the match that bounds the last NOT and DAG directives of a file. */
  END("");

  private final String suffix;

  @SuppressWarnings("ImmutableEnumChecker")
  private final byte[] word;

  Kind(String suffix) {
    this.suffix = suffix;
    this.word = name().getBytes(US_ASCII);
  }

  /** What follows the prefix, such as {@code -NEXT}. */
  public String suffix() {
    return suffix;
  }

  /** Its name as a check file spells it. Nobody changes the array. */
  byte[] word() {
    return word;
  }

  /** Whether it is matched in order, rather than in the gap before the next such directive. */
  public boolean isOrdered() {
    return this != NOT && this != DAG;
  }

  /** Whether its place is fixed by the line of the previous match. */
  public boolean needsPrevious() {
    return this == NEXT || this == SAME || this == EMPTY;
  }
}
