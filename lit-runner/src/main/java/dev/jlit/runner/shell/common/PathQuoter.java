package dev.jlit.runner.shell.common;

import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.shell.syntax.CommandPrefix;
import dev.jlit.runner.shell.syntax.Syntax.Word;
import dev.jlit.runner.util.OneWord;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Replaces the placeholder characters of a substituted path with quoting for a real shell.
 *
 * <p>It follows the script's quotes, one character at a time, and escapes each stand-in for the
 * place where it stands. The script of an inner {@code sh -c} or {@code eval} has a quoter of its
 * own, whose output is escaped again. Where no quoting helps, as when a path passes through a
 * variable that is expanded outside quotes, the script is refused.
 */
public final class PathQuoter {
  /** Inside a word, no shell that runs a script acts on these. */
  private static final String HARMLESS_IN_A_WORD = "%#~!";

  private enum Quote {
    NONE,
    SINGLE,
    DOUBLE,
    DOLLAR_SINGLE
  }

  /** An open parenthesis: the quote around it, and whether its output will be split into words. */
  private record Group(Quote outer, boolean split) {}

  /** What the quoters of one script have seen. */
  private static final class Findings {
    boolean path;
    boolean pathInVariable;
    boolean bareVariable;
    boolean bareParameter;
    @Nullable String hazard;
  }

  private final Findings findings;
  private final ArrayDeque<Group> groups = new ArrayDeque<>();
  private final StringBuilder word = new StringBuilder();
  private ScriptArguments command = new ScriptArguments();
  private @Nullable PathQuoter inner;
  private Quote quote = Quote.NONE;
  private char previous;
  private boolean escaped;
  private boolean inBackticks;
  private boolean inLoopHead;

  public PathQuoter() {
    this(new Findings());
  }

  private PathQuoter(Findings findings) {
    this.findings = findings;
  }

  /** A line in a form that can be pasted into a shell. On Windows a backslash escapes nothing. */
  public static String forLog(String line) {
    if (Programs.WINDOWS) {
      return OneWord.reveal(line);
    }
    return OneWord.isProtected(line) ? new PathQuoter().quote(line) : line;
  }

  /** A command's words, with the paths in the script of any {@code sh -c} quoted. */
  public static List<Word> quoteScriptsIn(List<Word> words) throws NoVerdict {
    List<Word> result = new ArrayList<>(words.size());
    ScriptArguments watch = new ScriptArguments();
    for (Word word : words) {
      if (watch.nextIsScript() && OneWord.isProtected(word.text())) {
        PathQuoter quoter = new PathQuoter();
        result.add(new Word(quoter.quote(word.text()), false));
        quoter.refuseHazards();
      } else {
        result.add(word);
      }
      watch.add(word.text());
    }
    return result;
  }

  /** Quotes the next line of a script. */
  public String quote(String line) {
    StringBuilder quoted = new StringBuilder();
    for (int i = 0; i < line.length(); i++) {
      char c = line.charAt(i);
      if (OneWord.isStandIn(c)) {
        quoted.append(escape(OneWord.reveal(c)));
      } else {
        follow(c);
        quoted.append(c);
      }
    }
    follow('\n');
    return quoted.toString();
  }

  /** Throws if the lines so far could split a path in spite of the quoting. */
  public void refuseHazards() throws NoVerdict {
    String hazard = findings.hazard;
    if ((findings.pathInVariable && findings.bareVariable)
        || (findings.path && findings.bareParameter)) {
      hazard = "may reach a variable that is expanded outside quotes";
    }
    if (hazard != null) {
      throw NoVerdict.unresolved(
          "refused: a path with a space or another special character "
              + hazard
              + ", where the shell would split it; quote the expansion or move the suite");
    }
  }

  private String escape(char c) {
    if (HARMLESS_IN_A_WORD.indexOf(c) >= 0 && !word.isEmpty() && !escaped) {
      follow(c);
      return String.valueOf(c);
    }
    noteRisks(c);
    String literal = inner == null ? String.valueOf(c) : inner.escape(c);
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < literal.length(); i++) {
      text.append(escapeHere(literal.charAt(i)));
    }
    word.append(c);
    previous = 0;
    escaped = false;
    return text.toString();
  }

  private void noteRisks(char c) {
    findings.path = true;
    findings.pathInVariable |= inLoopHead || CommandPrefix.isAssignment(word.toString());
    if (inBackticks || groups.stream().anyMatch(Group::split)) {
      findings.hazard = "is inside backticks or an unquoted $(...)";
    } else if (escaped || c == '\n') {
      findings.hazard = "follows a backslash or holds a newline";
    }
  }

  private String escapeHere(char c) {
    return switch (quote) {
      case NONE -> c == '\n' ? "'\n'" : "\\" + c;
      case SINGLE -> c == '\'' ? "'\\''" : String.valueOf(c);
      case DOUBLE -> ("\"\\$`".indexOf(c) >= 0 ? "\\" : "") + c;
      case DOLLAR_SINGLE -> ("'\\".indexOf(c) >= 0 ? "\\" : "") + c;
    };
  }

  private void follow(char c) {
    boolean afterDollar = previous == '$';
    previous = escaped ? 0 : c;
    if (escaped) {
      escaped = false;
      if (quote == Quote.DOUBLE && "\"\\$`".indexOf(c) < 0) {
        addToWord('\\');
      }
      addToWord(c);
    } else if (c == '\\' && quote != Quote.SINGLE) {
      escaped = true;
    } else if (quote == Quote.NONE) {
      followUnquoted(c, afterDollar);
    } else if (c == (quote == Quote.DOUBLE ? '"' : '\'')) {
      quote = Quote.NONE;
    } else if (quote == Quote.DOUBLE && c == '(' && afterDollar) {
      open(false);
    } else {
      inBackticks ^= quote == Quote.DOUBLE && c == '`';
      addToWord(c);
    }
  }

  private void followUnquoted(char c, boolean afterDollar) {
    if (afterDollar) {
      findings.bareVariable |= c == '{' || c == '_' || Character.isLetter(c);
      findings.bareParameter |= c == '@' || c == '*' || (c >= '1' && c <= '9');
    }
    switch (c) {
      case '\'' -> quote = afterDollar ? Quote.DOLLAR_SINGLE : Quote.SINGLE;
      case '"' -> quote = Quote.DOUBLE;
      case '`' -> inBackticks = !inBackticks;
      case ' ', '\t', '<', '>' -> endWord();
      case ';', '|', '&', '\n' -> endCommand();
      case '(' -> open(afterDollar);
      case ')' -> {
        endCommand();
        quote = groups.isEmpty() ? Quote.NONE : groups.pop().outer();
      }
      default -> addToWord(c);
    }
  }

  private void open(boolean split) {
    // What a substitution prints may end up in a variable or in an inner script.
    boolean reread = inner != null || CommandPrefix.isAssignment(word.toString());
    groups.push(new Group(quote, split || reread));
    quote = Quote.NONE;
    endCommand();
  }

  private void addToWord(char c) {
    word.append(c);
    if (inner != null) {
      inner.follow(c);
    }
  }

  private void endWord() {
    if (!word.isEmpty()) {
      String text = word.toString();
      inLoopHead |= text.equals("for") || text.equals("read");
      command.add(text);
      word.setLength(0);
      inner = command.nextIsScript() ? new PathQuoter(findings) : null;
    }
  }

  private void endCommand() {
    word.setLength(0);
    command = new ScriptArguments();
    inner = null;
    inLoopHead = false;
  }
}
