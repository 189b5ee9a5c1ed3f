package dev.jlit.filecheck.syntax;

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

  Kind(String suffix) {
    this.suffix = suffix;
  }

  /** What follows the prefix, such as {@code -NEXT}. */
  public String suffix() {
    return suffix;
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
