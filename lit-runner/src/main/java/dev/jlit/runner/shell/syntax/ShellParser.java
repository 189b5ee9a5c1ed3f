package dev.jlit.runner.shell.syntax;

import dev.jlit.runner.shell.syntax.Syntax.Command;
import dev.jlit.runner.shell.syntax.Syntax.Condition;
import dev.jlit.runner.shell.syntax.Syntax.Operator;
import dev.jlit.runner.shell.syntax.Syntax.Pipeline;
import dev.jlit.runner.shell.syntax.Syntax.Redirection;
import dev.jlit.runner.shell.syntax.Syntax.SyntaxException;
import dev.jlit.runner.shell.syntax.Syntax.Token;
import dev.jlit.runner.shell.syntax.Syntax.Word;
import dev.jlit.runner.util.BashForms;
import java.util.ArrayList;
import java.util.List;

/** Reads a line as pipelines joined by {@code &&}, {@code ||} and {@code ;}, all of one rank. */
public final class ShellParser {
  private final List<Token> tokens;
  private int at;

  private ShellParser(List<Token> tokens) {
    this.tokens = tokens;
  }

  /** The pipelines in order; none for a blank line. */
  public static List<Pipeline> parse(String line) throws SyntaxException {
    try {
      ShellParser parser = new ShellParser(Lexer.tokens(line));
      return parser.tokens.isEmpty() ? List.of() : parser.list(false);
    } catch (SyntaxException e) {
      String note = BashForms.note(line);
      throw note == null ? e : new SyntaxException(e.getMessage() + "; " + note);
    }
  }

  private List<Pipeline> list(boolean inSubshell) throws SyntaxException {
    List<Pipeline> pipelines = new ArrayList<>(List.of(pipeline(Condition.ALWAYS)));
    while (at < tokens.size()) {
      if (inSubshell && accept(")")) {
        return pipelines;
      }
      Condition condition = condition();
      if (inSubshell && condition == Condition.ALWAYS && accept(")")) {
        return pipelines;
      }
      pipelines.add(pipeline(condition));
    }
    if (inSubshell) {
      throw new SyntaxException("no closing )");
    }
    return pipelines;
  }

  private Condition condition() throws SyntaxException {
    if (accept("&&")) {
      return Condition.AFTER_SUCCESS;
    } else if (accept("||")) {
      return Condition.AFTER_FAILURE;
    } else if (accept(";")) {
      return Condition.ALWAYS;
    }
    throw new SyntaxException(
        accept("&") ? "the internal shell has no '&'" : "expected an operator after ')'");
  }

  private Pipeline pipeline(Condition condition) throws SyntaxException {
    List<Command> commands = new ArrayList<>();
    boolean bothStreams;
    do {
      Command command = command();
      bothStreams = accept("|&");
      if (bothStreams) {
        command.redirections().add(new Redirection(new Operator(">&", "2"), new Word("1", false)));
      }
      commands.add(command);
    } while (bothStreams || accept("|"));
    return new Pipeline(condition, commands);
  }

  private Command command() throws SyntaxException {
    List<Word> words = new ArrayList<>();
    List<Redirection> redirections = new ArrayList<>();
    List<Pipeline> body = accept("(") ? list(true) : List.of();
    words.add(body.isEmpty() ? word("a command") : new Word(Command.SUBSHELL, false));
    if (words.get(0).text().isEmpty()) {
      throw new SyntaxException("a command has an empty name");
    }
    while (at < tokens.size()) {
      Token token = tokens.get(at);
      if (token instanceof Word word && body.isEmpty()) {
        at++;
        words.add(word);
      } else if (token instanceof Operator operator && operator.redirects()) {
        at++;
        redirections.add(new Redirection(operator, word("a file")));
      } else {
        break;
      }
    }
    return new Command(words, redirections, body);
  }

  private Word word(String role) throws SyntaxException {
    Token token = at < tokens.size() ? tokens.get(at++) : null;
    if (token instanceof Word word) {
      return word;
    }
    String place = token instanceof Operator next ? "before '" + next.symbol() + "'" : "at the end";
    throw new SyntaxException("expected " + role + " " + place);
  }

  private boolean accept(String symbol) {
    boolean found =
        at < tokens.size()
            && tokens.get(at) instanceof Operator next
            && next.symbol().equals(symbol);
    at += found ? 1 : 0;
    return found;
  }
}
