package dev.jlit.runner.shell.syntax;

import dev.jlit.runner.os.process.DeviceDemand;
import dev.jlit.runner.result.Negation;
import dev.jlit.runner.shell.syntax.Syntax.Word;
import dev.jlit.runner.util.OneWord;
import dev.jlit.runner.util.ShellQuoting;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * What stands before a command's name: {@code not}, {@code !}, {@code env}, assignments and what
 * {@code %{gpu}} became.
 *
 * @param length how many words that is; all of them, if no name follows
 * @param negations the outermost comes first
 * @param changes what happens to the environment, in order
 * @param underEnv whether the word {@code env} is among them
 */
public record CommandPrefix(
    int length, List<Negation> negations, List<Change> changes, boolean underEnv) {

  /** One change of the environment. */
  public sealed interface Change {}

  /** {@code NAME=value}. */
  public record Assign(String name, String value) implements Change {}

  /** {@code env -u NAME}. */
  public record Remove(String name) implements Change {}

  /** {@code env -i}. */
  public record Clear() implements Change {}

  /** {@code %{gpu}}, which sets the variables that show only the leased devices. */
  public record ShowDevices(DeviceDemand demand) implements Change {}

  /** Whether the command has to wait for devices. */
  public boolean leases() {
    for (Change change : changes) {
      if (change instanceof ShowDevices) {
        return true;
      }
    }
    return false;
  }

  /** Reads the prefix of a command's words. */
  public static CommandPrefix of(List<Word> words) {
    return new Reader(words).read(word -> false);
  }

  /** The same for a suite that gives its own meaning to some words, such as {@code not}. */
  public static CommandPrefix of(List<Word> words, Predicate<String> isCommand) {
    return new Reader(words).read(isCommand);
  }

  /** Whether the word has the form {@code NAME=value}. */
  public static boolean isAssignment(String word) {
    int equals = word.indexOf('=');
    return equals > 0 && ShellQuoting.isIdentifier(word.substring(0, equals));
  }

  private static final class Reader {
    private final List<Word> words;
    private final List<Negation> negations = new ArrayList<>();
    private final List<Change> changes = new ArrayList<>();
    private boolean underEnv;
    private int at;

    Reader(List<Word> words) {
      this.words = words;
    }

    CommandPrefix read(Predicate<String> isCommand) {
      for (String word = next(); !isCommand.test(word); word = next()) {
        if (word.equals("not") || word.equals("!")) {
          readNegation(word);
        } else if (word.equals("env")) {
          readEnv();
        } else if (isAssignment(word) && at + 1 < words.size()) {
          readAssignment();
        } else if (!word.equals(DeviceDemand.COMMAND) || !readLease()) {
          break;
        }
      }
      return new CommandPrefix(at, negations, changes, underEnv);
    }

    private void readNegation(String word) {
      at++;
      if (word.equals("not") && next().equals("--crash")) {
        at++;
        negations.add(Negation.NOT_CRASH);
      } else {
        negations.add(word.equals("!") ? Negation.BANG : Negation.NOT);
      }
    }

    private boolean readLease() {
      DeviceDemand demand =
          at + 2 < words.size() ? DeviceDemand.parse(words.get(at + 1).text()) : null;
      if (demand != null) {
        changes.add(new ShowDevices(demand));
        at += 2;
      }
      return demand != null;
    }

    private void readEnv() {
      underEnv = true;
      at++;
      while (at < words.size()) {
        if (next().equals("-u")) {
          at++;
          changes.add(new Remove(next()));
          at = Math.min(at + 1, words.size());
        } else if (next().equals("-i")) {
          at++;
          changes.add(new Clear());
        } else if (next().contains("=")) {
          readAssignment();
        } else {
          return;
        }
      }
    }

    private void readAssignment() {
      String word = next();
      int equals = word.indexOf('=');
      changes.add(new Assign(word.substring(0, equals), word.substring(equals + 1)));
      at++;
    }

    private String next() {
      return at < words.size() ? OneWord.reveal(words.get(at).text()) : "";
    }
  }
}
