package dev.jlit.runner.util;

import java.util.Locale;

/** XML has no way to write some characters, not even escaped, and its writers do not check. */
public final class XmlText {
  private XmlText() {}

  /** The text with each such character spelt out, like {@code <U+001B>}. */
  public static String valid(String text) {
    StringBuilder result = new StringBuilder(text.length());
    text.codePoints()
        .forEach(
            c -> {
              if (isAllowed(c)) {
                result.appendCodePoint(c);
              } else {
                result.append(String.format(Locale.ROOT, "<U+%04X>", c));
              }
            });
    return result.toString();
  }

  private static boolean isAllowed(int c) {
    if (c < ' ') {
      return c == '\t' || c == '\n' || c == '\r';
    }
    return c != 0xFFFE && c != 0xFFFF && Character.getType(c) != Character.SURROGATE;
  }
}
