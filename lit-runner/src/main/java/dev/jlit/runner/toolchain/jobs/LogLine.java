package dev.jlit.runner.toolchain.jobs;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes one line of a build log apart. */
final class LogLine {
  private static final Pattern COLOUR = Pattern.compile("\u001b\\[[0-9;]*[A-Za-z]");

  /** What CI systems, CTest, MSBuild, Docker, Ninja and IDEs put before each line. */
  private static final Pattern PREFIX =
      Pattern.compile(
          "(?:\\s*+(?:\\d{4}-\\d\\d-\\d\\d[T ][\\d:.,]++Z?|\\d\\d:\\d\\d:[\\d.]++|\\[[^]\"]{0,80}+]"
              + "|\\d++[:>]|#\\d++ [\\d.]++(?= )|[\\w.-]{0,60}+ *+\\|(?= )|[\\w./-]{1,80}+:(?=  | #\\$)"
              + ")){1,4}");

  /** What follows a drive's letter if the backslashes are not doubled. */
  private static final Pattern RAW_PATH = Pattern.compile(":\\\\[^\\\\\"$]");

  private LogLine() {}

  /** The line as the compiler printed it. */
  static String bare(String line) {
    String plain = line.indexOf('\u001b') < 0 ? line : COLOUR.matcher(line).replaceAll("");
    plain = plain.startsWith("\ufeff") ? plain.substring(1) : plain;
    Matcher prefix = PREFIX.matcher(plain);
    return prefix.lookingAt() ? plain.substring(prefix.end()) : plain;
  }

  /** Whether something other than a compiler may have put words at its start. */
  static boolean hasPrefix(String line) {
    return PREFIX.matcher(line).lookingAt();
  }

  /**
   * Up to so many words. Drivers use only double quotes, and escape only within them. nvcc prints a
   * Windows path as it is, so a backslash there escapes nothing.
   */
  static List<String> words(String line, int most) {
    List<String> words = new ArrayList<>();
    int at = 0;
    while (words.size() < most) {
      while (at < line.length() && Character.isWhitespace(line.charAt(at))) {
        at++;
      }
      if (at == line.length()) {
        break;
      }
      StringBuilder word = new StringBuilder();
      at = readWord(line, at, word);
      words.add(word.toString());
    }
    return words;
  }

  private static int readWord(String line, int start, StringBuilder word) {
    boolean quoted = false;
    boolean isRawPath = false;
    int at = start;
    while (at < line.length() && (quoted || !Character.isWhitespace(line.charAt(at)))) {
      char c = line.charAt(at++);
      isRawPath |= c == ':' && RAW_PATH.matcher(line).region(at - 1, line.length()).lookingAt();
      if (c == '"') {
        quoted = !quoted;
      } else if (c == '\\'
          && quoted
          && !isRawPath
          && at < line.length()
          && "\"\\$".indexOf(line.charAt(at)) >= 0) {
        word.append(line.charAt(at++));
      } else {
        word.append(c);
      }
    }
    return at;
  }
}
