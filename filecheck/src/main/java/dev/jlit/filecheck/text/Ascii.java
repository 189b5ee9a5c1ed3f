package dev.jlit.filecheck.text;

/** Classes of bytes, and the small scanning steps that the parsers share. */
public final class Ascii {
  private static final boolean[] NAME_PARTS = new boolean[256];

  static {
    for (int c = '0'; c <= 'z'; c++) {
      NAME_PARTS[c] = isDigit(c) || (c >= 'A' && c <= 'Z') || c == '_' || c >= 'a';
    }
  }

  private Ascii() {}

  public static boolean isBlank(int c) {
    return c == ' ' || c == '\t';
  }

  public static boolean isLineEnd(int c) {
    return c == '\n' || c == '\r';
  }

  /** A blank, a line end, a vertical tab or a form feed. */
  public static boolean isSpace(int c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
  }

  public static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  /** A letter, a digit or an underscore. */
  public static boolean isNamePart(byte c) {
    return NAME_PARTS[c & 0xFF];
  }

  /** The first offset from {@code start} on that holds no blank, or {@code end}. */
  public static int skipBlanks(byte[] text, int start, int end) {
    int at = start;
    while (at < end && isBlank(text[at])) {
      at++;
    }
    return at;
  }

  /** Where the range ends without its trailing blanks. */
  public static int trimBlanks(byte[] text, int start, int end) {
    int at = end;
    while (at > start && isBlank(text[at - 1])) {
      at--;
    }
    return at;
  }

  /** The first offset of a byte in the range, or {@code end}. */
  public static int find(byte[] text, int start, int end, char wanted) {
    int at = start;
    while (at < end && text[at] != wanted) {
      at++;
    }
    return at;
  }

  /** The first offset of an LF or CR in the range, or {@code end}. */
  public static int findLineEnd(byte[] text, int start, int end) {
    for (int at = start; at < end; at++) {
      if (text[at] <= '\r' && isLineEnd(text[at])) {
        return at;
      }
    }
    return end;
  }
}
