package dev.jlit.runner.explain;

import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.RunLineResult;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Reads what a RUN line's commands were, and which of them are to blame for its failure. */
public final class Commands {
  private static final int BROKEN_PIPE = 141;

  private Commands() {}

  /** The commands whose failure made the line fail, in order. */
  public static List<CommandResult> culprits(RunLineResult line) {
    // After `||` or `;` a failure may be forgiven, so only the last run of failures is certain.
    boolean forgives = hasOperator(line.command(), "||") || hasOperator(line.command(), ";");
    List<CommandResult> culprits = new ArrayList<>();
    for (int i = line.commands().size() - 1; i >= 0; i--) {
      CommandResult command = line.commands().get(i);
      if (command.status() == 0) {
        if (forgives && !culprits.isEmpty()) {
          break;
        }
      } else if (culprits.isEmpty() || command.status() != BROKEN_PIPE) {
        culprits.add(0, command);
      }
    }
    return culprits;
  }

  /** The command's words without {@code not}, {@code env} and the like before them. */
  public static List<String> words(CommandResult command) {
    List<String> argv = command.argv();
    int at = 0;
    while (at + 1 < argv.size() && isPrefix(argv.get(at))) {
      at += argv.get(at).equals("-u") && at + 2 < argv.size() ? 2 : 1;
    }
    return argv.subList(at, argv.size());
  }

  /** The program's name, without its folder. */
  public static String program(CommandResult command) {
    List<String> words = words(command);
    String word = words.isEmpty() ? "" : words.get(0);
    return word.substring(Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1);
  }

  /** The {@code not}, {@code not --crash} or {@code !} words before the program, or "". */
  public static String negation(CommandResult command) {
    StringJoiner negation = new StringJoiner(" ");
    for (String word : command.argv().subList(0, command.argv().size() - words(command).size())) {
      if (isNegation(word)) {
        negation.add(word);
      }
    }
    return negation.toString();
  }

  private static boolean isNegation(String word) {
    return word.equals("not") || word.equals("!") || word.equals("--crash");
  }

  private static boolean isPrefix(String word) {
    return isNegation(word) || word.matches("(?s)env|-[iu]|[A-Za-z_]\\w*=.*");
  }

  /** Whether the text holds an operator outside quotes. */
  static boolean hasOperator(String text, String operator) {
    char quote = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\\' && quote != '\'') {
        i++;
      } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
        quote = quote == 0 ? c : 0;
      } else if (quote == 0 && text.startsWith(operator, i)) {
        return true;
      }
    }
    return false;
  }
}
