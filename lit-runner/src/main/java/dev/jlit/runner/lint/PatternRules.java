package dev.jlit.runner.lint;

/** Finds patterns of live checks that cannot match what their author meant. */
final class PatternRules {
  private static final char NO_BREAK_SPACE = '\u00a0';

  private PatternRules() {}

  static void apply(LintedFile file, Lead check) {
    String text = check.rest();
    int offset = check.index() + check.word().length();
    // A positive check that cannot match fails by itself. A negative one passes for ever.
    boolean negative = check.word().endsWith("-NOT");
    if (negative && text.indexOf(NO_BREAK_SPACE) >= 0) {
      String message = "this is a non-breaking space (U+00A0), which a plain one does not match";
      file.report(
          check.line(),
          offset + text.indexOf(NO_BREAK_SPACE),
          true,
          Rule.NON_BREAKING_SPACE,
          message);
    }
    int escape = text.indexOf('\\') < 0 || text.startsWith("{LITERAL}") ? -1 : findPerlEscape(text);
    if (escape >= 0) {
      char letter = text.charAt(escape + 1);
      String message =
          "in FileCheck, \\"
              + letter
              + " matches the letter "
              + letter
              + "; write "
              + posix(letter);
      file.report(check.line(), offset + escape, negative, Rule.PERL_ESCAPE, message);
    }
  }

  /** The index of the first such escape inside {@code {{...}}} or {@code [[...]]}, or -1. */
  private static int findPerlEscape(String text) {
    String closer = null;
    for (int at = 0; at + 1 < text.length(); at++) {
      if (closer == null) {
        closer = text.startsWith("{{", at) ? "}}" : text.startsWith("[[", at) ? "]]" : null;
      } else if (text.charAt(at) == '\\') {
        if (!posix(text.charAt(++at)).isEmpty()) {
          return at - 1;
        }
      } else if (text.startsWith(closer, at) && text.charAt(at - 1) != ':') {
        closer = null;
      }
    }
    return -1;
  }

  /** What to write for the escape of this letter, or "" if it is none of Perl's. */
  private static String posix(char letter) {
    return switch (letter) {
      case 'd' -> "[0-9]";
      case 'D' -> "[^0-9]";
      case 's', 'n' -> "[[:space:]]";
      case 'S' -> "[^[:space:]]";
      case 't' -> "[[:blank:]]";
      case 'w' -> "[[:alnum:]_]";
      case 'W' -> "[^[:alnum:]_]";
      case 'b' -> "[[:<:]] or [[:>:]]";
      default -> "";
    };
  }
}
