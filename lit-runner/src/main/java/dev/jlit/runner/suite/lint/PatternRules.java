package dev.jlit.runner.suite.lint;

import dev.jlit.filecheck.Check;
import dev.jlit.filecheck.Outline;
import dev.jlit.filecheck.Outline.CheckLine;
import dev.jlit.filecheck.Outline.Passage;
import dev.jlit.filecheck.Result;
import dev.jlit.filecheck.Span;
import dev.jlit.runner.suite.script.FileCheckCall;
import dev.jlit.runner.suite.script.ParsedTest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds patterns that cannot match what their author meant. A positive check of that sort usually
 * fails by itself, but a negative one passes for ever.
 */
final class PatternRules {
  /** An escaped character (group 1), a variable (group 2), or a set of characters. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\\\(.)|\\[\\[(#?[$@]?[A-Za-z_]\\w*+(?:[-+]\\d+)?)]]"
              + "|\\[\\^?+]?+(?:\\[:\\w++:]|[^]])*+]");

  /** Says where a part of a pattern stands in the file. */
  private interface Placer {
    Span place(Passage passage, int from, int to);
  }

  private final FileFindings file;
  private final Placer placer;
  private final boolean fixes;

  private PatternRules(FileFindings file, Placer placer, boolean fixes) {
    this.file = file;
    this.placer = placer;
    this.fixes = fixes;
  }

  static void apply(FileFindings file, ParsedTest test) {
    PatternRules inFile = new PatternRules(file, PatternRules::within, true);
    test.checks().directives().forEach(inFile::check);
    for (FileCheckCall call : test.fileCheckCalls()) {
      for (Outline option : Outline.ofImplicitNots(call.options())) {
        Span flag = file.find(call.run().written(), "-implicit-check-not");
        new PatternRules(file, (passage, from, to) -> flag, false).checkOption(option, flag);
      }
    }
  }

  private static Span within(Passage passage, int from, int to) {
    int index = passage.span().start().column() - 1;
    return FileFindings.span(passage.span().start().line(), index + from, index + to);
  }

  private void checkOption(Outline option, Span flag) {
    CheckLine not = option.directives().get(0);
    String pattern = not.pattern().text();
    // What a shell or a late substitution fills in cannot be judged from here.
    if (pattern.contains("${") || pattern.contains("$(") || pattern.contains("%")) {
      return;
    }
    for (Result.Problem problem : option.problems()) {
      String message = "this pattern is malformed: " + problem.message();
      file.report(flag, true, Rule.MALFORMED_IMPLICIT_NOT, message, null);
    }
    check(not);
  }

  private void check(CheckLine check) {
    boolean negative = check.kind() == Check.Kind.NOT;
    int space = negative ? check.pattern().text().indexOf('\u00a0') : -1;
    if (space >= 0) {
      String message = "this is a non-breaking space (U+00A0), which a plain one does not match";
      Span span = placer.place(check.pattern(), space, space + 1);
      file.report(span, true, Rule.NON_BREAKING_SPACE, message, fixes ? " " : null);
    }
    for (Passage regex : check.regexes()) {
      if (regex.text().contains("\\") || regex.text().contains("[[")) {
        checkRegex(regex, negative);
      }
    }
  }

  private void checkRegex(Passage regex, boolean negative) {
    for (Matcher token = TOKEN.matcher(regex.text()); token.find(); ) {
      Span span = placer.place(regex, token.start(), token.end());
      if (token.group(2) != null) {
        String message =
            "inside a regex, "
                + token.group()
                + " is a set of characters, not a variable;"
                + " close the regex before it";
        file.report(span, negative, Rule.VARIABLE_IN_REGEX, message, null);
      } else if (token.group(1) != null) {
        reportEscape(span, token.group(1).charAt(0), negative);
      } else {
        checkSet(token.group(), span, negative);
      }
    }
  }

  private void reportEscape(Span span, char letter, boolean negative) {
    String posix = posix(letter);
    if (posix != null) {
      String message =
          "in FileCheck, \\" + letter + " matches the letter " + letter + "; write " + posix;
      file.report(span, negative, Rule.PERL_ESCAPE, message, fixes && letter != 'b' ? posix : null);
    }
  }

  /** In a set a backslash is itself. */
  private void checkSet(String set, Span span, boolean negative) {
    for (int at = set.indexOf('\\'); at >= 0; at = set.indexOf('\\', at + 2)) {
      char letter = set.charAt(at + 1);
      if ("dswDSW".indexOf(letter) >= 0) {
        String message =
            "in FileCheck, this set holds a backslash and the letter "
                + letter
                + "; \\"
                + letter
                + " is written "
                + posix(letter);
        // A negated set that excludes too little still lets a NOT fire.
        file.report(span, negative && !set.startsWith("[^"), Rule.PERL_ESCAPE, message, null);
        return;
      }
    }
  }

  /** What to write for the escape of this letter, or null if it is none of Perl's. */
  private static @Nullable String posix(char letter) {
    return switch (letter) {
      case 'd' -> "[0-9]";
      case 'D' -> "[^0-9]";
      case 's', 'n' -> "[[:space:]]";
      case 'S' -> "[^[:space:]]";
      case 't' -> "[[:blank:]]";
      case 'w' -> "[[:alnum:]_]";
      case 'W' -> "[^[:alnum:]_]";
      case 'b' -> "[[:<:]] or [[:>:]]";
      default -> null;
    };
  }
}
