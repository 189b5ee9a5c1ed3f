package dev.jlit.runner.suite.lint;

import dev.jlit.filecheck.DirectiveSpelling;
import dev.jlit.filecheck.Span;
import dev.jlit.runner.suite.script.Keyword;
import dev.jlit.runner.util.NearMiss;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds lines that look like the runner's directives, but that it will not read. */
final class KeywordRules {
  private static final List<Keyword> KEYWORDS = List.of(Keyword.values());

  /** How people switch a RUN line off on purpose. */
  static final Set<String> CROSSED_OUT = Set.of("RUNX", "RUNx", "XUN", "xUN", "RUN-");

  private static final Pattern COMMAND = Pattern.compile("%[a-zA-Z{/]|\\| *FileCheck|\\\\$");
  private static final Pattern TWO_WORDS = Pattern.compile("\\w +\\w");
  private static final Pattern CONDITION = Pattern.compile("[-+=.,!&|()* \\w]+|.*\\{\\{.*");

  private KeywordRules() {}

  /** Whether the runner reads the word, if a colon follows. It finds "RUN:" in "NORUN:" too. */
  static boolean isKeyword(String word) {
    for (Keyword keyword : KEYWORDS) {
      if (keyword != Keyword.END && word.endsWith(keyword.name())) {
        return true;
      }
    }
    return false;
  }

  /** Reports on the lead, and says whether it did. */
  static boolean apply(FileFindings file, LeadingWord lead, Set<String> checkPrefixes) {
    String word = lead.word();
    boolean punctuated = lead.hasColon() || lead.hasBlankBeforeColon();
    if (checkPrefixes.contains(DirectiveSpelling.prefixOf(word))
        || (lead.hasColon() && (isKeyword(word) || CROSSED_OUT.contains(word)))
        || !(punctuated || lead.lacksColon())) {
      return false;
    }
    String upper = word.toUpperCase(Locale.ROOT);
    for (Keyword keyword : KEYWORDS) {
      String name = keyword.name();
      boolean near =
          word.equals(name)
              || (punctuated
                  && Math.abs(word.length() - name.length()) <= 1
                  && NearMiss.distance(upper, name) <= (word.equals(upper) ? 1 : 0));
      if (near && fits(keyword, lead.argument()) && !lead.rest().contains(keyword.spelling())) {
        boolean certain = lead.inComment() || keyword == Keyword.RUN;
        // A sentence may well start "Run:" or "Requires:".
        boolean sentence =
            !word.equals(upper)
                && word.substring(1).equals(word.substring(1).toLowerCase(Locale.ROOT));
        boolean feature = lead.inComment() && lead.argument().matches("[!*a-z%].*");
        if (sentence && !feature && keyword != Keyword.RUN) {
          return false;
        }
        String message = "the runner ignores this line; did you mean " + keyword.spelling() + "?";
        file.report(
            lead.spanWithColon(),
            certain && !sentence,
            Rule.MISSPELT_KEYWORD,
            message,
            keyword.spelling());
        return true;
      }
    }
    return false;
  }

  /** Whether the text is what one would write after the keyword. */
  private static boolean fits(Keyword keyword, String text) {
    return switch (keyword) {
      case RUN -> COMMAND.matcher(text).find() && !text.endsWith(".");
      case DEFINE, REDEFINE -> text.startsWith("%{");
      case ALLOW_RETRIES -> text.matches("\\d+");
      case REQUIRES, UNSUPPORTED, XFAIL ->
          CONDITION.matcher(text).matches()
              && !TWO_WORDS.matcher(text).find()
              && !text.endsWith(".");
      case END -> false;
    };
  }

  /** Reports an {@code END.} that ends a sentence, and so hides RUN lines by accident. */
  static void findHiddenRuns(FileFindings file, int endLine) {
    String text = file.line(endLine);
    int index = text.length() - Keyword.END.spelling().length();
    if (endLine == 0 || text.substring(0, index).chars().noneMatch(Character::isLetterOrDigit)) {
      return;
    }
    for (int line = endLine + 1; line <= file.lineCount(); line++) {
      if (file.line(line).contains(Keyword.RUN.spelling())) {
        String message = "this 'END.' ends the script, so the RUN on line " + line + " never runs";
        Span end = FileFindings.span(endLine, index, text.length());
        file.report(end, true, Rule.HIDDEN_RUN, message, "end.");
        return;
      }
    }
  }
}
