package dev.jlit.runner.suite.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.IoErrors;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;

/** Tells from a file's content whether it is a test. */
public enum RunLineSearch {
  TEST,
  /** Binary data that holds a RUN line, as an archive of tests does. */
  BINARY_WITH_RUN_LINE,
  NO_TEST;

  private static final String KEYWORD = "RUN:";
  private static final int HEAD_BYTES = 4096;
  private static final int CHUNK_BYTES = 64 << 10;

  /**
   * How jlit's reports and lit's start. They quote RUN lines. Markdown has a sign, such as a tick.
   */
  private static final String REPORT =
      "\\{\\s*\"(?:__version__|traceEvents)\":|<\\?xml[^>]*>\\s*<testsuites"
          + "|(?s:<!DOCTYPE html>.*<title>jlit report<)|## \\xE2[\\x9A-\\x9D]";

  /** Searches the whole of a text file, and the start of a binary one. */
  public static RunLineSearch in(File file) {
    try (InputStream in = new FileInputStream(file)) {
      String head = read(in, HEAD_BYTES);
      // A test that was saved as UTF-16 is taken, so that it is reported rather than lost.
      if (head.contains("R\0U\0N\0:")) {
        return TEST;
      }
      int nul = head.indexOf('\0');
      if (nul >= 0 && isBinary(head) && !hasKeyword(head.substring(0, nul))) {
        return hasKeyword(head + read(in, CHUNK_BYTES)) ? BINARY_WITH_RUN_LINE : NO_TEST;
      }
      return hasKeyword(head, in) && !isReport(head) ? TEST : NO_TEST;
    } catch (IOException e) {
      throw new JlitException(
          "cannot look for RUN lines in " + file + ": " + IoErrors.describe(e), e);
    }
  }

  private static boolean isReport(String head) {
    return (head.startsWith("{") || head.startsWith("<") || head.startsWith("#"))
        && Pattern.compile(REPORT).matcher(head).lookingAt();
  }

  /** A few stray control characters leave a text a text. Compressed data has one in ten. */
  private static boolean isBinary(String head) {
    long controls = head.chars().filter(c -> c < ' ' && !Character.isWhitespace(c)).count();
    return head.startsWith("\177ELF") || controls > Math.max(8, head.length() / 20);
  }

  private static boolean hasKeyword(String head, InputStream rest) throws IOException {
    String text = head;
    boolean found = hasKeyword(text);
    while (!found) {
      String more = read(rest, CHUNK_BYTES);
      if (more.isEmpty()) {
        return false;
      }
      // The overlap holds a keyword that was cut and the character before it, but no whole one.
      text = text.substring(Math.max(0, text.length() - KEYWORD.length())) + more;
      found = hasKeyword(text, 1);
    }
    return true;
  }

  static boolean hasKeyword(String text) {
    return hasKeyword(text, 0);
  }

  private static boolean hasKeyword(String text, int from) {
    for (int at = text.indexOf(KEYWORD, from); at >= 0; at = text.indexOf(KEYWORD, at + 1)) {
      char before = at == 0 ? ' ' : text.charAt(at - 1);
      if (mayPrecedeKeyword(before)) {
        return true;
      }
    }
    return false;
  }

  private static boolean mayPrecedeKeyword(char c) {
    if (c < ' ') {
      return c == '\0' || Character.isWhitespace(c);
    }
    return c >= 128 || (!Character.isLetterOrDigit(c) && "_-\"'`".indexOf(c) < 0);
  }

  private static String read(InputStream in, int bytes) throws IOException {
    return new String(in.readNBytes(bytes), ISO_8859_1);
  }
}
