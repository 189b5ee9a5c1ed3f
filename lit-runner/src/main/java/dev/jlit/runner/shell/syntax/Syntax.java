package dev.jlit.runner.shell.syntax;

import java.util.ArrayList;
import java.util.List;

/** The tree of a parsed RUN line. */
public final class Syntax {
  private Syntax() {}

  /** What the lexer makes of a line. */
  public sealed interface Token {}

  /**
   * A word with its quotes removed, which may still hold stand-ins.
   *
   * @param glob whether it had a {@code *} or {@code ?} outside quotes
   */
  public record Word(String text, boolean glob) implements Token {}

  /**
   * An operator.
   *
   * @param descriptor the digits right before a redirect's operator, or ""
   */
  public record Operator(String symbol, String descriptor) implements Token {
    public boolean redirects() {
      return symbol.contains("<") || symbol.contains(">");
    }
  }

  public record Redirection(Operator operator, Word target) {
    /** Not if it reads, copies a descriptor or discards. */
    public boolean writesFile() {
      boolean duplicates = operator.symbol.equals(">&") && !operator.descriptor.isEmpty();
      return !operator.symbol.equals("<") && !duplicates && !target.text.equals("/dev/null");
    }
  }

  /**
   * One command of a pipeline.
   *
   * @param body the pipelines of a subshell, whose only word is {@link #SUBSHELL}; or else none
   */
  public record Command(List<Word> words, List<Redirection> redirections, List<Pipeline> body) {
    public static final String SUBSHELL = "(...)";

    public Command(List<Word> words, List<Redirection> redirections) {
      this(words, redirections, List.of());
    }

    public CommandPrefix prefix() {
      return CommandPrefix.of(words);
    }

    /** The words from the command's name on; none if it has only a prefix. */
    public List<Word> call() {
      return words.subList(prefix().length(), words.size());
    }

    /** The first word after the prefix, or "". */
    public String name() {
      List<Word> call = call();
      return call.isEmpty() ? "" : call.get(0).text();
    }
  }

  /** When a pipeline runs, given the status of all that precedes it on the line. */
  public enum Condition {
    ALWAYS,
    AFTER_SUCCESS,
    AFTER_FAILURE;

    public boolean holds(int status) {
      return this == ALWAYS || (this == AFTER_SUCCESS) == (status == 0);
    }
  }

  public record Pipeline(Condition condition, List<Command> commands) {}

  /** Every command in order, with those of a subshell right after it. */
  public static List<Command> commandsOf(List<Pipeline> pipelines) {
    List<Command> all = new ArrayList<>();
    for (Pipeline pipeline : pipelines) {
      for (Command command : pipeline.commands()) {
        all.add(command);
        all.addAll(commandsOf(command.body()));
      }
    }
    return all;
  }

  /** A line that the internal shell cannot read. */
  public static final class SyntaxException extends Exception {
    private static final long serialVersionUID = 1L;

    SyntaxException(String message) {
      super(message);
    }
  }
}
