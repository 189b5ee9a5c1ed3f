package dev.jlit.runner.lint;

import dev.jlit.runner.util.NearMiss;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds lines that look like checks, but that FileCheck will not read. */
final class CheckRules {
  /** Words that start remarks, or that mark a check as switched off on purpose. */
  private static final Set<String> REMARKS =
      Set.of("NOTE", "NB", "TODO", "FIXME", "XXX", "BUG", "DISABLED", "WARNING", "IMPORTANT");

  /** After a prefix, these show that the line is a sentence about it. */
  private static final Set<String> PROSE =
      Set.of(
          ("is are was has does should must will can lines line directive directives check checks"
                  + " prefix above below here that the this to for of in on if when with and or")
              .split(" ", -1));

  private final LintedFile file;
  private final Prefixes prefixes;

  private CheckRules(LintedFile file, Prefixes prefixes) {
    this.file = file;
    this.prefixes = prefixes;
  }

  /**
   * Reports on the file.
   *
   * @param moreEvidence adds to the prefixes; called once, and only if some check seems dead
   */
  static void apply(LintedFile file, List<Lead> leads, Prefixes prefixes, Runnable moreEvidence) {
    CheckRules rules = new CheckRules(file, prefixes);
    List<Lead> idle = rules.idleAmong(leads);
    if (idle.stream().anyMatch(lead -> lead.hasColon() && mayBeDirective(lead.word()))) {
      moreEvidence.run();
      idle = rules.idleAmong(idle);
    }
    Set<String> usedWithSuffix = new HashSet<>();
    for (Lead lead : idle) {
      if (lead.hasColon() && Spelling.hasSuffix(lead.word())) {
        usedWithSuffix.add(Spelling.prefixOf(lead.word()));
      }
    }
    for (Lead lead : idle) {
      boolean reported = !rules.misspelt(lead) && rules.unused(lead, usedWithSuffix);
      if (reported && prefixes.enabled().isEmpty()) {
        return;
      }
    }
  }

  /** The leads that are no live directive. Live ones have their patterns looked at. */
  private List<Lead> idleAmong(List<Lead> leads) {
    List<Lead> idle = new ArrayList<>();
    int settledLine = 0;
    for (Lead lead : leads) {
      if (lead.line() == settledLine) {
        continue;
      }
      if (lead.hasColon() && isEnabled(lead.word())) {
        PatternRules.apply(file, lead);
        settledLine = lead.line();
      } else if (lead.hasColon()
          && (prefixes.comments().contains(lead.word()) || KeywordRules.isKeyword(lead.word()))) {
        settledLine = lead.line();
      } else if (!isRemark(lead.word())) {
        idle.add(lead);
      }
    }
    return idle;
  }

  private boolean isEnabled(String word) {
    return prefixes.enabled().contains(word)
        || prefixes.enabled().contains(Spelling.prefixOf(word));
  }

  private static boolean isRemark(String word) {
    for (String part : word.split("-", -1)) {
      if (REMARKS.contains(part)) {
        return true;
      }
    }
    return false;
  }

  private boolean misspelt(Lead lead) {
    String word = lead.word();
    boolean certain =
        lead.inComment() || word.contains("-") || word.length() > 4 || looksLikePattern(lead);
    if (isEnabled(word) && lead.hasBlankBeforeColon()) {
      return misspelt(lead, certain, "remove the blank before the colon");
    }
    if (isEnabled(word) && lead.lacksColon()) {
      boolean unmistakable = Spelling.hasSuffix(word) || looksLikePattern(lead);
      boolean likely = lead.inComment() && word.startsWith("CHECK");
      boolean isError = looksLikePattern(lead) || (unmistakable && isBesideCheck(lead));
      return !isProse(lead.argument())
          && (unmistakable || likely)
          && misspelt(lead, isError, "it has no colon");
    }
    // "Check: ..." starts a remark; "CHECk: ..." and "check-next: ..." do not.
    boolean deliberateCase = !isMostlyUpperCase(word) && !Spelling.hasSuffix(upperCase(word));
    if (!lead.hasColon() || (deliberateCase && !(lead.inComment() && looksLikePattern(lead)))) {
      return false;
    }
    for (String prefix : prefixes.enabled()) {
      String fault = Spelling.fault(word, prefix);
      if (fault != null) {
        return misspelt(lead, certain && !deliberateCase, fault);
      }
    }
    return false;
  }

  private boolean misspelt(Lead lead, boolean isError, String fault) {
    String message = "FileCheck ignores '" + lead.word() + "' here: " + fault;
    file.report(lead.line(), lead.index(), isError, Rule.MISSPELT_DIRECTIVE, message);
    return true;
  }

  private boolean unused(Lead lead, Set<String> usedWithSuffix) {
    if (!lead.hasColon() || lead.rest().startsWith("::")) {
      return false;
    }
    String prefix = Spelling.prefixOf(Spelling.prefixOf(lead.word()));
    boolean shouted = lead.inComment() && isMostlyUpperCase(prefix);
    boolean certain =
        Spelling.hasSuffix(lead.word())
            || prefix.matches("CHECK(\\d*|[-_].*)")
            || (lead.inComment() && usedWithSuffix.contains(prefix))
            || (shouted && looksLikePattern(lead));
    String similar = certain || shouted ? similarPrefix(prefix) : null;
    if (!certain && !(shouted && (similar != null || blendsIn(lead)))) {
      return false;
    }
    boolean isError = certain && prefixes.areCertain();
    if (prefixes.enabled().isEmpty()) {
      String message = "no RUN line gives this file's checks to FileCheck";
      file.report(lead.line(), lead.index(), isError, Rule.NO_FILECHECK, message);
    } else {
      boolean slip = similar != null && NameRules.isSlip(prefix, similar);
      String hint = slip ? "; did you mean " + similar + "?" : "";
      String message = "no RUN line enables the prefix " + prefix + hint;
      file.report(lead.line(), lead.index(), isError, Rule.UNUSED_PREFIX, message);
    }
    return true;
  }

  private @Nullable String similarPrefix(String prefix) {
    return prefix.length() < 4 ? null : NearMiss.closest(prefix, prefixes.enabled());
  }

  /** Whether the line stands among checks, and holds more than plain words. */
  private boolean blendsIn(Lead lead) {
    return !lead.argument().matches("|[A-Za-z][\\w,'-]* [\\w ,'-]*\\.?") && isBesideCheck(lead);
  }

  private boolean isBesideCheck(Lead lead) {
    for (int line : new int[] {lead.line() - 1, lead.line() + 1}) {
      for (Lead other : Lead.of(line, file.line(line))) {
        if (other.hasColon() && isEnabled(other.word())) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean looksLikePattern(Lead lead) {
    String text = lead.argument();
    return text.contains("{{") || text.contains("[[") || text.startsWith("\"-");
  }

  private static boolean isProse(String text) {
    return PROSE.contains(text.split("[ ,.:]", 2)[0])
        || text.matches("(\\([a-z]{3}|([a-z]+,? ){4}).*|.* [a-z]+\\.");
  }

  private static String upperCase(String word) {
    return word.toUpperCase(Locale.ROOT);
  }

  private static boolean mayBeDirective(String word) {
    return isMostlyUpperCase(word) || Spelling.hasSuffix(word);
  }

  private static boolean isMostlyUpperCase(String word) {
    int balance = 0;
    for (int i = 0; i < word.length(); i++) {
      char c = word.charAt(i);
      balance += Character.isUpperCase(c) ? 1 : Character.isLowerCase(c) ? -1 : 0;
    }
    return balance > 0;
  }
}
