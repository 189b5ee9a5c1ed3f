package dev.jlit.runner.rewrite.text;

import dev.jlit.filecheck.explain.Terminal;
import java.util.regex.Pattern;

/** Validates and escapes output that is to become the text of a check. */
public final class NewText {
  private static final String KEYWORDS =
      "(?:RUN|XFAIL|REQUIRES|UNSUPPORTED|ALLOW_RETRIES|DEFINE):|END\\.";

  private static final Pattern KEYWORD = Pattern.compile(KEYWORDS);

  /** What would make a test run a command, change its verdict, or end a comment or not end it. */
  private static final Pattern ACTIVE = Pattern.compile(KEYWORDS + "|\\*/|\\\\\\s*$");

  private NewText() {}

  public static boolean hasKeyword(String line) {
    return KEYWORD.matcher(line).find();
  }

  /** For a line of checks; {@code old} is "" if the line is new. */
  public static void requireInert(String old, String line) throws RefusedUpdateException {
    if (ACTIVE.matcher(line).results().count() > ACTIVE.matcher(old).results().count()) {
      throw new RefusedUpdateException("the new text would be read as a part of the test");
    }
  }

  public static void requirePrintable(String text) throws RefusedUpdateException {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if ((c != '\t' && Terminal.isInvisible(c)) || c == '\uFFFD') {
        throw new RefusedUpdateException("the new text is not all printable UTF-8");
      }
    }
  }

  /**
   * Adds plain text to a pattern, in which a brace or bracket beside its like would open a regex or
   * a variable.
   *
   * @param following the character that will come after it
   */
  public static void appendEscaped(StringBuilder pattern, String text, char following) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      char next = i + 1 < text.length() ? text.charAt(i + 1) : following;
      boolean doubled =
          next == c || (!pattern.isEmpty() && pattern.charAt(pattern.length() - 1) == c);
      if ((c == '{' || c == '[') && doubled) {
        pattern.append("{{\\").append(c).append("}}");
      } else {
        pattern.append(c);
      }
    }
  }
}
