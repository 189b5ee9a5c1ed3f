package dev.jlit.runner.suite.lint;

import dev.jlit.filecheck.Span;
import java.util.ArrayList;
import java.util.List;

/**
 * The first word of a line or of a comment on it, which is where people write directives.
 *
 * @param index where the word starts in the line
 * @param rest what follows the word
 * @param inComment whether a comment mark precedes it; without one it may be a label in code
 */
record LeadingWord(int line, int index, String word, String rest, boolean inComment) {
  private static final String COMMENT_MARKS = "/;#!*%@-<'";

  /** The line's first word, and then the first word of a trailing comment, if there is one. */
  static List<LeadingWord> of(int line, String text) {
    List<LeadingWord> leads = new ArrayList<>(2);
    int end = addAt(leads, line, text, 0);
    if (leads.isEmpty() || !leads.get(0).inComment()) {
      for (int at = end; at + 1 < text.length(); at++) {
        char c = text.charAt(at);
        boolean afterBlank = at > 0 && text.charAt(at - 1) == ' ';
        if (text.startsWith("//", at) || (afterBlank && (c == ';' || c == '#'))) {
          addAt(leads, line, text, at);
          break;
        }
      }
    }
    return leads;
  }

  private static int addAt(List<LeadingWord> leads, int line, String text, int from) {
    int start = from;
    boolean marked = false;
    for (; start < text.length() && !isWordCharacter(text.charAt(start), true); start++) {
      char c = text.charAt(start);
      if (COMMENT_MARKS.indexOf(c) < 0 && !isBlank(c)) {
        return start;
      }
      marked |= !isBlank(c);
    }
    int end = start;
    while (end < text.length() && isWordCharacter(text.charAt(end), false)) {
      end++;
    }
    // In "%x" or "@f" the mark is a sigil, and the word is code.
    boolean sigil = start > 0 && "%@-<'!*".indexOf(text.charAt(start - 1)) >= 0;
    if (end > start && !sigil) {
      leads.add(
          new LeadingWord(line, start, text.substring(start, end), text.substring(end), marked));
      return end;
    }
    return sigil ? end : start;
  }

  private static boolean isWordCharacter(char c, boolean first) {
    return c < 128 && (Character.isLetterOrDigit(c) || c == '_' || (c == '-' && !first));
  }

  private static boolean isBlank(char c) {
    return c == ' ' || c == '\t' || c == '\u00a0';
  }

  Span span() {
    return FileFindings.span(line, index, index + word.length());
  }

  /** The word, and whatever stands for its colon: a colon after blanks, or a semicolon. */
  Span spanWithColon() {
    int more = rest.startsWith(":") || hasBlankBeforeColon() ? rest.indexOf(':') + 1 : 0;
    return FileFindings.span(
        line, index, index + word.length() + (rest.startsWith(";") ? 1 : more));
  }

  /** Whether a colon follows at once, or after FileCheck's {@code {LITERAL}}. */
  boolean hasColon() {
    return rest.startsWith(":") || rest.startsWith("{LITERAL}:");
  }

  boolean hasBlankBeforeColon() {
    int at = 0;
    while (at < rest.length() && isBlank(rest.charAt(at))) {
      at++;
    }
    return at > 0 && rest.startsWith(":", at) && !rest.startsWith("::", at);
  }

  /** Whether a blank or a semicolon stands where the colon belongs, with text after it. */
  boolean lacksColon() {
    return rest.length() > 1 && (isBlank(rest.charAt(0)) || rest.charAt(0) == ';');
  }

  /** The text after the colon, or after where it belongs. */
  String argument() {
    int start = hasColon() || hasBlankBeforeColon() ? rest.indexOf(':') + 1 : 1;
    return rest.substring(Math.min(start, rest.length())).strip();
  }
}
