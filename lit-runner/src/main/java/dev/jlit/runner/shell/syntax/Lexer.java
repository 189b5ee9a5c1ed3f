package dev.jlit.runner.shell.syntax;

import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.shell.syntax.Syntax.Operator;
import dev.jlit.runner.shell.syntax.Syntax.SyntaxException;
import dev.jlit.runner.shell.syntax.Syntax.Token;
import dev.jlit.runner.shell.syntax.Syntax.Word;
import java.util.ArrayList;
import java.util.List;

/** Splits a line into words and operators. Nothing expands, and there are no comments. */
final class Lexer {
  private static final int MAX_SUBSHELLS = 20;
  private static final String BLANKS = " \t\n\r\f\013";
  private static final String OPERATOR_STARTS = "|&;<>";
  private static final List<String> LONG_OPERATORS =
      List.of("||", "|&", "&&", "&>", ">>", ">&", "<&", "<>");

  private final String line;
  private int at;
  private boolean atCommand = true;
  private int subshells;

  /** Open parentheses that are only text, as in {@code f(x)}, and must not end a subshell. */
  private int parenthesesInWords;

  private Lexer(String line) {
    this.line = line;
  }

  static List<Token> tokens(String line) throws SyntaxException {
    Lexer lexer = new Lexer(line);
    List<Token> tokens = new ArrayList<>();
    while (lexer.at < line.length()) {
      if (lexer.nextIsOneOf(BLANKS)) {
        lexer.at++;
      } else {
        Token token = lexer.token();
        tokens.add(token);
        lexer.atCommand =
            token instanceof Operator operator
                && !operator.redirects()
                && !operator.symbol().equals(")");
      }
    }
    return tokens;
  }

  private Token token() throws SyntaxException {
    if (atCommand && nextIsOneOf("(")) {
      if (++subshells > MAX_SUBSHELLS) {
        throw new SyntaxException("subshells are nested more than " + MAX_SUBSHELLS + " deep");
      }
      return operator("");
    }
    if (atCommand) {
      parenthesesInWords = 0;
    }
    if (subshellEnds()) {
      subshells--;
      return operator("");
    }
    return nextIsOneOf(OPERATOR_STARTS) ? operator("") : word();
  }

  private boolean subshellEnds() {
    return subshells > 0 && parenthesesInWords == 0 && nextIsOneOf(")");
  }

  private char takeUnquoted() {
    char c = line.charAt(at++);
    parenthesesInWords += c == '(' ? 1 : c == ')' ? -1 : 0;
    return c;
  }

  private boolean nextIsOneOf(String characters) {
    return at < line.length() && characters.indexOf(line.charAt(at)) >= 0;
  }

  private Operator operator(String descriptor) {
    String two = line.substring(at, Math.min(at + 2, line.length()));
    String symbol = LONG_OPERATORS.contains(two) ? two : two.substring(0, 1);
    at += symbol.length();
    return new Operator(symbol, descriptor);
  }

  private Token word() throws SyntaxException {
    StringBuilder text = new StringBuilder();
    boolean glob = false;
    int start = at;
    if (!nextIsOneOf("'\"")) {
      text.append(takeUnquoted()); // lit takes a first character as it is, even a backslash.
    }
    while (at < line.length()
        && !nextIsOneOf(BLANKS)
        && !nextIsOneOf(OPERATOR_STARTS)
        && !subshellEnds()) {
      char c = takeUnquoted();
      if (c == '\'' || c == '"') {
        quoted(c, text);
      } else if (c == '\\' && at < line.length() && !Programs.WINDOWS) {
        text.append(line.charAt(at++));
      } else {
        glob |= c == '*' || c == '?';
        text.append(c);
      }
    }
    String word = text.toString();
    // For the same reason, a first * or ? counts only in a plain word that no operator ends.
    boolean plain = word.length() == at - start && !nextIsOneOf(OPERATOR_STARTS);
    glob |= plain && (word.startsWith("*") || word.startsWith("?"));
    return nextIsOneOf("<>") && isNumber(word) ? operator(word) : new Word(word, glob);
  }

  private void quoted(char quote, StringBuilder text) throws SyntaxException {
    while (at < line.length()) {
      char c = line.charAt(at++);
      if (c == quote) {
        return;
      }
      text.append(c == '\\' && quote == '"' && nextIsOneOf("\"\\$") ? line.charAt(at++) : c);
    }
    throw new SyntaxException("no closing " + quote);
  }

  private static boolean isNumber(String word) {
    for (int i = 0; i < word.length(); i++) {
      if (word.charAt(i) < '0' || word.charAt(i) > '9') {
        return false;
      }
    }
    return !word.isEmpty();
  }
}
