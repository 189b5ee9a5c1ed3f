package dev.jlit.runner.edit;

import dev.jlit.filecheck.Check;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * A directive on its line.
 *
 * @param nameStart where its prefix starts in the text
 * @param patternStart where its pattern does
 */
record DirectiveLine(Check check, String text, int nameStart, int patternStart) {
  /** Blanks, and the mark of a comment that ends with its line. */
  private static final Pattern PLAIN_LEADER = Pattern.compile("[ \\t/;#!%@|*-]*");

  static DirectiveLine of(Check check, String text) throws RefusedUpdateException {
    int column = Objects.requireNonNull(check.position()).column();
    int start = Math.min(text.length(), column - (text.startsWith("\uFEFF") ? 0 : 1));
    int nameStart = text.lastIndexOf(check.prefix(), text.lastIndexOf(':', start - 1));
    while (nameStart > 0 && !text.startsWith(withoutCount(check), nameStart)) {
      nameStart = text.lastIndexOf(check.prefix(), nameStart - 1);
    }
    if (nameStart < 0) {
      throw new RefusedUpdateException("its line is not UTF-8, or does not end in a line feed");
    }
    return new DirectiveLine(check, text, nameStart, start);
  }

  private static String withoutCount(Check check) {
    return check.name().replaceFirst("(-COUNT|\\{).*", "");
  }

  int line() {
    return Objects.requireNonNull(check.position()).line();
  }

  boolean isLiteral() {
    return check.name().endsWith("{LITERAL}");
  }

  /** What stands before the prefix. */
  String leader() {
    return text.substring(0, nameStart);
  }

  /** The blanks between the colon and the pattern. */
  String gap() {
    return text.substring(text.indexOf(':', nameStart) + 1, patternStart);
  }

  /** Whether the line holds nothing else, so that lines like it can come and go. */
  boolean standsAlone() {
    return PLAIN_LEADER.matcher(leader()).matches() && !leader().contains("/*");
  }

  /** A line that starts as this one does, with another prefix in the place of this one's. */
  String withPrefix(String line, String prefix) {
    return leader() + prefix + line.substring(nameStart + check.prefix().length());
  }
}
