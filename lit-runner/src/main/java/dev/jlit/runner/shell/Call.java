package dev.jlit.runner.shell;

import dev.jlit.runner.shell.Syntax.Word;
import dev.jlit.runner.support.OneWord;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A command with its prefixes ({@code env}, {@code A=1}, {@code not}, {@code !}) worked out.
 *
 * @param argv what is left, with globs expanded; {@code env} if a bare one was last
 * @param underEnv whether the word {@code env} preceded it
 * @param cleared whether {@code env -i} emptied its environment
 */
record Call(
    List<String> argv,
    Map<String, String> environment,
    List<Negation> negations,
    boolean underEnv,
    boolean cleared) {

  static Call of(List<Word> words, ShellState state, ShellOptions options) throws LineAbort {
    return new Reader(words, state, options).read();
  }

  String name() {
    return argv.get(0);
  }

  List<String> args() {
    return List.copyOf(argv.subList(1, argv.size()));
  }

  boolean expectsCrash() {
    return negations.contains(Negation.NOT_CRASH);
  }

  /** Whether the verdict depends on telling a signal from an exit status. */
  boolean needsWaitStatus() {
    return negations.contains(Negation.NOT) || expectsCrash();
  }

  /** Whether the word has the form {@code NAME=value}. */
  static boolean isAssignment(String word) {
    int equals = word.indexOf('=');
    return equals > 0 && isIdentifier(word.substring(0, equals));
  }

  static boolean isIdentifier(String name) {
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (c >= 0x80 || !(c == '_' || Character.isLetter(c) || (i > 0 && Character.isDigit(c)))) {
        return false;
      }
    }
    return !name.isEmpty();
  }

  private static final class Reader {
    private final List<Word> words;
    private final ShellState state;
    private final ShellOptions options;
    private final List<Negation> negations = new ArrayList<>();
    private Map<String, String> environment;
    private boolean copied;
    private boolean underEnv;
    private boolean cleared;
    private int at;

    Reader(List<Word> words, ShellState state, ShellOptions options) {
      this.words = words;
      this.state = state;
      this.options = options;
      environment = state.environment();
    }

    Call read() throws LineAbort {
      boolean more = true;
      while (more) {
        more = readPrefix();
      }
      List<String> argv = new ArrayList<>();
      for (Word word : words.subList(at, words.size())) {
        if (word.glob()) {
          argv.addAll(Glob.expand(word.text(), state.folder()));
        } else {
          argv.add(OneWord.reveal(word.text()));
        }
      }
      return new Call(
          argv.isEmpty() ? List.of("env") : argv,
          copied ? Collections.unmodifiableMap(environment) : environment,
          negations,
          underEnv,
          cleared);
    }

    private boolean readPrefix() throws LineAbort {
      String word = next();
      if (options.javaCommands().containsKey(word) || options.externalTools().contains(word)) {
        return false;
      } else if (word.equals("not") || word.equals("!")) {
        readNegation(word);
      } else if (word.equals("env")) {
        readEnv();
      } else if (isAssignment(word) && at + 1 < words.size()) {
        assign();
      } else {
        return false;
      }
      return true;
    }

    private void readNegation(String word) throws LineAbort {
      at++;
      if (word.equals("not") && next().equals("--crash")) {
        at++;
        negations.add(Negation.NOT_CRASH);
        // An expected crash should not cost seconds of symbolizing.
        ownEnvironment().putIfAbsent("LLVM_DISABLE_CRASH_REPORT", "1");
        ownEnvironment().putIfAbsent("LLVM_DISABLE_SYMBOLIZATION", "1");
      } else {
        negations.add(word.equals("!") ? Negation.BANG : Negation.NOT);
      }
      if (at == words.size()) {
        throw LineAbort.refusal("Error: '" + word + "' requires a subcommand");
      }
    }

    private void readEnv() {
      underEnv = true;
      at++;
      while (at < words.size()) {
        if (next().equals("-u")) {
          at++;
          ownEnvironment().remove(next());
          at = Math.min(at + 1, words.size());
        } else if (next().equals("-i")) {
          at++;
          ownEnvironment().clear();
          cleared = true;
        } else if (next().contains("=")) {
          assign();
        } else {
          return;
        }
      }
    }

    private void assign() {
      String word = next();
      int equals = word.indexOf('=');
      ownEnvironment().put(word.substring(0, equals), word.substring(equals + 1));
      at++;
    }

    private String next() {
      return at < words.size() ? OneWord.reveal(words.get(at).text()) : "";
    }

    private Map<String, String> ownEnvironment() {
      if (!copied) {
        environment = new LinkedHashMap<>(environment);
        copied = true;
      }
      return environment;
    }
  }
}
