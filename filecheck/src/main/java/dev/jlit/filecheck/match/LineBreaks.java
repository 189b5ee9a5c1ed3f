package dev.jlit.filecheck.match;

import dev.jlit.filecheck.text.Ascii;

/** Finds line breaks as NEXT and SAME count them: LF, CR, or one of each in either order. */
public final class LineBreaks {
  private LineBreaks() {}

  /** The offset just past the first line break in a range, or -1 if it has none. */
  public static int afterFirst(byte[] text, int start, int end) {
    for (int at = start; at < end; at++) {
      if (Ascii.isLineEnd(text[at])) {
        boolean pair = at + 1 < end && Ascii.isLineEnd(text[at + 1]) && text[at + 1] != text[at];
        return at + (pair ? 2 : 1);
      }
    }
    return -1;
  }

  /** The number of line breaks in a range: 0, 1, or 2 for any more. */
  static int count(byte[] text, int start, int end) {
    int second = afterFirst(text, start, end);
    return second < 0 ? 0 : afterFirst(text, second, end) < 0 ? 1 : 2;
  }
}
