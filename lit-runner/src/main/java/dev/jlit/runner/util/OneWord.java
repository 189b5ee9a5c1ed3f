package dev.jlit.runner.util;

/**
 * Keeps a substituted path one word, whatever it contains and however the RUN line quotes it.
 *
 * <p>Quoting cannot do this, since the path may land inside quotes. Instead, each character that a
 * shell or a later substitution would act on travels as a Unicode noncharacter, and is put back
 * once the line has been split into words.
 */
public final class OneWord {
  private static final String SPECIAL = " \t\n\r'\"\\|&;<>()$`*?[]#~{}!%";
  private static final char FIRST_STAND_IN = '\uFDD0';

  private OneWord() {}

  /** The text with every special character replaced by its stand-in. */
  public static String protect(String text) {
    char[] chars = text.toCharArray();
    for (int i = 0; i < chars.length; i++) {
      int index = SPECIAL.indexOf(chars[i]);
      if (index >= 0) {
        chars[i] = (char) (FIRST_STAND_IN + index);
      }
    }
    return new String(chars);
  }

  /** The inverse of {@link #protect}. */
  public static String reveal(String text) {
    if (!isProtected(text)) {
      return text;
    }
    char[] chars = text.toCharArray();
    for (int i = 0; i < chars.length; i++) {
      chars[i] = reveal(chars[i]);
    }
    return new String(chars);
  }

  /** The character that {@code c} stands for, or itself. */
  public static char reveal(char c) {
    return isStandIn(c) ? SPECIAL.charAt(c - FIRST_STAND_IN) : c;
  }

  /** Whether the text holds a stand-in. */
  public static boolean isProtected(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (isStandIn(text.charAt(i))) {
        return true;
      }
    }
    return false;
  }

  public static boolean isStandIn(char c) {
    return c >= FIRST_STAND_IN && c < FIRST_STAND_IN + SPECIAL.length();
  }
}
