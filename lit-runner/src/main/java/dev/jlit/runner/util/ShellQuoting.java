package dev.jlit.runner.util;

import java.util.List;
import java.util.StringJoiner;

/** Writes text so that a POSIX shell reads it back unchanged. */
public final class ShellQuoting {
  private static final String HARMLESS_PUNCTUATION = "_@%+=:,./-";

  private ShellQuoting() {}

  /** The text as one word, in single quotes if it needs any. */
  public static String quote(String text) {
    boolean harmless = !text.isEmpty();
    for (int i = 0; harmless && i < text.length(); i++) {
      char c = text.charAt(i);
      harmless = c < 0x80 && (Character.isLetterOrDigit(c) || HARMLESS_PUNCTUATION.indexOf(c) >= 0);
    }
    return harmless ? text : "'" + text.replace("'", "'\"'\"'") + "'";
  }

  /** The words as one command. */
  public static String join(List<String> words) {
    StringJoiner command = new StringJoiner(" ");
    for (String word : words) {
      command.add(quote(word));
    }
    return command.toString();
  }

  /** Whether a shell takes this for the name of a variable. */
  public static boolean isIdentifier(String name) {
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (c >= 0x80 || !(c == '_' || Character.isLetter(c) || (i > 0 && Character.isDigit(c)))) {
        return false;
      }
    }
    return !name.isEmpty();
  }
}
