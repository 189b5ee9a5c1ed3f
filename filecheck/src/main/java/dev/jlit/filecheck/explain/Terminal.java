package dev.jlit.filecheck.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Makes any text safe to print, and short enough for a row of a terminal. */
public final class Terminal {
  /** The columns that a row of an explanation may take, before any indentation. */
  public static final int WIDTH = 98;

  /** Stands for text that is left out. */
  public static final String GAP = "...";

  private static final int NARROWEST_ROW = 20;

  private Terminal() {}

  /** Spells out each character that would move the cursor, change the display or go unseen. */
  public static String harmless(String text) {
    StringBuilder safe = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\t' || c == '\r' || c == '\n') {
        safe.append(c == '\t' ? "\\t" : c == '\r' ? "\\r" : "\\n");
      } else if (isInvisible(c)) {
        String hex = Integer.toHexString(0x10000 + c).toUpperCase(Locale.ROOT);
        safe.append(c < 0x80 ? "\\x" + hex.substring(3) : "<U+" + hex.substring(1) + ">");
      } else {
        safe.append(c);
      }
    }
    return safe.toString();
  }

  /** Whether it is a control or format character, or a space other than a plain blank. */
  public static boolean isInvisible(char c) {
    return c != ' '
        && c != '\t'
        && (Character.isISOControl(c)
            || Character.isSpaceChar(c)
            || Character.getType(c) == Character.FORMAT);
  }

  /** The whole text in rows, broken at blanks where it can be. Later rows are indented by two. */
  public static List<String> wrap(String text, int width) {
    int room = Math.max(width, NARROWEST_ROW);
    List<String> rows = new ArrayList<>();
    String indent = "";
    int at = 0;
    while (text.length() - at > room - indent.length()) {
      int limit = at + room - indent.length();
      int blank = at + text.substring(at, limit + 1).lastIndexOf(' ');
      int end = blank > at + 2 ? blank : boundary(text, limit);
      rows.add(indent + text.substring(at, end));
      at = end == blank ? end + 1 : end;
      indent = "  ";
    }
    rows.add(indent + text.substring(at));
    return rows;
  }

  /** The text without its middle, if it is wider than {@code width}. */
  public static String fit(String text, int width) {
    if (text.length() <= width) {
      return text;
    }
    int tail = Math.max(0, width - GAP.length()) / 3;
    return head(text, width - tail) + text.substring(boundary(text, text.length() - tail));
  }

  /** The text without its end, if it is wider than {@code width}. */
  public static String head(String text, int width) {
    return text.length() <= width
        ? text
        : text.substring(0, boundary(text, Math.max(0, width - GAP.length()))) + GAP;
  }

  /** The text without its start, if it is wider than {@code width}. */
  public static String tail(String text, int width) {
    int kept = Math.max(0, width - GAP.length());
    return text.length() <= width
        ? text
        : GAP + text.substring(boundary(text, text.length() - kept));
  }

  private static int boundary(String text, int at) {
    return at > 0 && at < text.length() && Character.isLowSurrogate(text.charAt(at)) ? at - 1 : at;
  }
}
