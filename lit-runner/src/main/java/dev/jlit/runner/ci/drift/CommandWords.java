package dev.jlit.runner.ci.drift;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The ways in which a compile command or a response file is split into words. None is a shell's.
 */
enum CommandWords {
  /**
   * A compilation database's {@code command}, where only {@code "} and a backslash are special.
   * Meson and Bear put whole words in single quotes, so those count too.
   */
  DATABASE,

  /** A response file of gcc or clang: either quote, and a backslash that escapes anywhere. */
  GNU,

  /** A command or a response file on Windows: a backslash is special only before a {@code "}. */
  WINDOWS,

  /** An options file of nvcc: only {@code "} quotes, and it takes three backslashes to keep one. */
  NVCC;

  /**
   * The words, without their quotes.
   *
   * @throws IOException if a command ends within quotes; compilers let a file do so
   */
  List<String> split(String text) throws IOException {
    List<String> words = new ArrayList<>();
    int at = 0;
    while (at < text.length()) {
      if (Character.isWhitespace(text.charAt(at))) {
        at++;
      } else {
        StringBuilder word = new StringBuilder();
        at = this == WINDOWS ? readWindowsWord(text, at, word) : readWord(text, at, word);
        String whole = word.toString();
        words.add(this == NVCC ? whole.replaceAll("(?<!\\\\)\"", "") : whole);
      }
    }
    return words;
  }

  private int readWord(String text, int start, StringBuilder word) throws IOException {
    boolean hasSingleQuotes =
        this == GNU
            || (this == DATABASE
                && text.charAt(start) == '\''
                && text.indexOf('\'', start + 1) > 0);
    char quote = 0;
    int at = start;
    while (at < text.length() && (quote != 0 || !Character.isWhitespace(text.charAt(at)))) {
      char c = text.charAt(at++);
      if (c == '\\' && at < text.length() && isEscape(quote, text.charAt(at))) {
        word.append(text.charAt(at++));
      } else if (quote == 0 && (c == '"' || (c == '\'' && hasSingleQuotes))) {
        quote = c;
      } else if (quote != 0 && c == quote) {
        quote = 0;
      } else {
        word.append(c);
      }
    }
    if (quote != 0 && this == DATABASE) {
      throw new IOException("a quote is not closed");
    }
    return at;
  }

  /** A database's writer expects {@code "\n"} and {@code '\n'} to keep their backslash. */
  private boolean isEscape(char quote, char next) {
    return this != DATABASE || quote == 0 || (quote == '"' && "\"\\$`".indexOf(next) >= 0);
  }

  private static int readWindowsWord(String text, int start, StringBuilder word) {
    boolean quoted = false;
    int at = start;
    while (at < text.length() && (quoted || !Character.isWhitespace(text.charAt(at)))) {
      int slashes = 0;
      while (text.startsWith("\\", at + slashes)) {
        slashes++;
      }
      at += slashes;
      if (text.startsWith("\"", at)) {
        boolean isDoubled = slashes % 2 == 0 && quoted && text.startsWith("\"", at + 1);
        boolean isLiteral = slashes % 2 == 1 || isDoubled;
        word.append("\\".repeat(slashes / 2)).append(isLiteral ? "\"" : "");
        quoted ^= !isLiteral;
        at += isDoubled ? 2 : 1;
      } else if (slashes > 0) {
        word.append("\\".repeat(slashes));
      } else {
        word.append(text.charAt(at++));
      }
    }
    return at;
  }
}
