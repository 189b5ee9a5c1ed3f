package dev.jlit.filecheck.regex;

/** A position in the source of a regex, which holds one character for each byte. */
final class Cursor {
  /** What is seen past the end. */
  static final int END = -1;

  private final String source;
  private int at;

  Cursor(String source) {
    this.source = source;
  }

  boolean atEnd() {
    return at == source.length();
  }

  int peek() {
    return peek(0);
  }

  int peek(int ahead) {
    return at + ahead < source.length() ? source.charAt(at + ahead) : END;
  }

  int next() {
    return atEnd() ? END : source.charAt(at++);
  }

  boolean sees(String text) {
    return source.startsWith(text, at);
  }

  boolean skip(char c) {
    boolean found = peek() == c;
    at += found ? 1 : 0;
    return found;
  }

  boolean skip(String text) {
    boolean found = sees(text);
    at += found ? text.length() : 0;
    return found;
  }
}
