package dev.jlit.runner.result;

import static dev.jlit.runner.util.Fields.required;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.filecheck.explain.Terminal;
import dev.jlit.runner.util.ShellQuoting;
import dev.jlit.runner.util.WindowsQuoting;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * The command that runs one test again, for a POSIX shell or Windows' cmd in the run's folder.
 *
 * @param start the launcher, the options that can change a verdict, and the cell's params
 * @param selector the words that select the test
 * @param takesLine whether the selector ends in the test's path, to which a line can be added
 */
public record Rerun(List<String> start, List<String> selector, boolean takesLine) {
  public Rerun {
    required(start, "start");
    required(selector, "selector");
  }

  /** Any command line, as the user would type it. */
  public static String typed(List<String> words) {
    StringJoiner command = new StringJoiner(" ");
    for (String word : words) {
      command.add(quote(word));
    }
    return command.toString();
  }

  /** Runs the whole test. */
  public String command() {
    return command(List.of(), 0);
  }

  /** Runs the test as far as one of its causes, past the failures before that. */
  public String command(FailureAnalysis diagnosis, Cause cause) {
    boolean first = diagnosis.causes().get(0).equals(cause);
    int line = cause.runLines().isEmpty() ? 0 : cause.runLines().get(0);
    return command(first ? List.of() : List.of("--keep-going"), line);
  }

  private String command(List<String> options, int line) {
    List<String> words = new ArrayList<>(start);
    words.addAll(options);
    words.addAll(selector);
    if (takesLine && line > 0) {
      words.add(words.remove(words.size() - 1) + ":" + line);
    }
    return typed(words);
  }

  /** What a terminal would act on is spelt out, in quotes that bash and zsh read back. */
  private static String quote(String word) {
    if (File.separatorChar == '\\') {
      return WindowsQuoting.forShell(Terminal.harmless(word));
    }
    if (Terminal.harmless(word).equals(word)) {
      return ShellQuoting.quote(word);
    }
    StringBuilder quoted = new StringBuilder("$'");
    for (byte b : word.getBytes(UTF_8)) {
      boolean plain = b >= ' ' && b < 0x7F && b != '\'' && b != '\\';
      quoted.append(
          plain
              ? String.valueOf((char) b)
              : "\\x" + Integer.toHexString(0x100 + (b & 0xFF)).substring(1));
    }
    return quoted.append('\'').toString();
  }
}
