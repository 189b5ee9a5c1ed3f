package dev.jlit.runner.shell;

import java.util.List;

/** The tree of a parsed RUN line. */
final class Syntax {
  private Syntax() {}

  /** What the lexer makes of a line. */
  sealed interface Token {}

  /**
   * A word with its quotes removed, which may still hold stand-ins.
   *
   * @param glob whether it had a {@code *} or {@code ?} outside quotes
   */
  record Word(String text, boolean glob) implements Token {}

  /**
   * An operator.
   *
   * @param descriptor the digits right before a redirect's operator, or ""
   */
  record Operator(String symbol, String descriptor) implements Token {
    boolean redirects() {
      return symbol.contains("<") || symbol.contains(">");
    }
  }

  record Redirection(Operator operator, Word target) {}

  record Command(List<Word> words, List<Redirection> redirections) {}

  /** When a pipeline runs, given the status of all that precedes it on the line. */
  enum Condition {
    ALWAYS,
    AFTER_SUCCESS,
    AFTER_FAILURE;

    boolean holds(int status) {
      return this == ALWAYS || (this == AFTER_SUCCESS) == (status == 0);
    }
  }

  record Pipeline(Condition condition, List<Command> commands) {}

  /** A line that the internal shell cannot read. */
  static final class SyntaxException extends Exception {
    private static final long serialVersionUID = 1L;

    SyntaxException(String message) {
      super(message);
    }
  }
}
