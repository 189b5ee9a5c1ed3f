package dev.jlit.runner.toolchain.functions;

import java.util.regex.Pattern;

/** Tells code from comments. */
public final class Comments {
  /** The machine code that a user asked to see is written as a comment, but is none. */
  private static final Pattern ENCODING =
      Pattern.compile("\\S+ +(?:(?:.* )?encoding: \\[|fixup [A-Z] - )");

  private Comments() {}

  /** The line up to a marker that starts a word outside any string, without blanks at its end. */
  public static String without(String marker, String line) {
    boolean quoted = false;
    for (int i = 0; i < line.length(); i++) {
      char c = line.charAt(i);
      quoted ^= c == '"';
      if (quoted && c == '\\') {
        i++;
      } else if (!quoted
          && line.startsWith(marker, i)
          && (i == 0 || Character.isWhitespace(line.charAt(i - 1)))) {
        boolean isCode = ENCODING.matcher(line).region(i, line.length()).lookingAt();
        return line.substring(0, isCode ? line.length() : i).stripTrailing();
      }
    }
    return line.stripTrailing();
  }
}
