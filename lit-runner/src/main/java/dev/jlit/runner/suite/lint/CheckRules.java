package dev.jlit.runner.suite.lint;

import static dev.jlit.filecheck.DirectiveSpelling.hasSuffix;
import static dev.jlit.filecheck.DirectiveSpelling.prefixOf;

import dev.jlit.filecheck.DirectiveSpelling;
import dev.jlit.filecheck.DirectiveSpelling.Slip;
import dev.jlit.filecheck.Outline;
import dev.jlit.filecheck.Position;
import dev.jlit.filecheck.Span;
import dev.jlit.runner.suite.script.ParsedTest;
import dev.jlit.runner.util.NearMiss;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds lines that look like checks, but that FileCheck will not read. */
final class CheckRules {
  /** Words that start remarks, or that mark a check as switched off on purpose. */
  private static final Set<String> REMARKS =
      Set.of("NOTE NB TODO FIXME XXX XFAIL BUG DISABLED COMMENT WARNING IMPORTANT".split(" ", -1));

  /** After a prefix, these show that the line is a sentence about it. */
  private static final Set<String> PROSE =
      Set.of(
          ("is are was has does should must will can lines line directive directives check checks"
                  + " prefix above below here that the this to for of in on at if when with and or")
              .split(" ", -1));

  private static final Pattern USUAL_PREFIX = Pattern.compile("CHECK(\\d*|[-_].*)");
  private static final Pattern SENTENCE =
      Pattern.compile("(\\([a-z]{3}|([a-z]+,? ){4}).*|.* [a-z]+\\.");

  /** Bounds the pairs of prefixes that one file's hints may compare. */
  private static final int MAX_COMPARISONS = 20_000;

  private final Map<String, Optional<String>> similarPrefixes = new HashMap<>();
  private final FileFindings file;
  private final ParsedTest test;
  private final Set<String> enabled;
  private final Set<String> comments;
  private final BitSet liveLines = new BitSet();

  /** What precedes the live directives on their lines, such as {@code //}. */
  private final Set<String> liveMarks = new HashSet<>();

  /** Whether something but the test's own FileCheck calls may enable further prefixes. */
  private boolean openEnded;

  CheckRules(FileFindings file, ParsedTest test, Set<String> enabled, Set<String> comments) {
    this.file = file;
    this.test = test;
    this.enabled = enabled;
    this.comments = comments;
    for (Outline.CheckLine check : test.checks().directives()) {
      Position start = check.name().start();
      liveLines.set(start.line());
      liveMarks.add(markBefore(start.line(), start.column() - 1));
    }
  }

  void apply(List<LeadingWord> leads, SharedCheckFiles borrowers) {
    List<LeadingWord> idle = idleAmong(leads);
    if (idle.stream().anyMatch(lead -> lead.hasColon() && mayBeDirective(lead.word()))) {
      openEnded = OtherReaders.mayExist(test);
      if (!openEnded && enabled.addAll(borrowers.prefixesOf(test))) {
        idle = idleAmong(idle);
      }
    }
    Set<String> usedWithSuffix = new HashSet<>();
    for (LeadingWord lead : idle) {
      if (lead.hasColon() && hasSuffix(lead.word())) {
        usedWithSuffix.add(prefixOf(lead.word()));
      }
    }
    for (LeadingWord lead : idle) {
      boolean reported = !misspelt(lead) && !openEnded && unused(lead, usedWithSuffix);
      if (reported && enabled.isEmpty()) {
        return;
      }
    }
  }

  /** The leads on lines that neither FileCheck nor the runner reads. */
  private List<LeadingWord> idleAmong(List<LeadingWord> leads) {
    List<LeadingWord> idle = new ArrayList<>();
    int settledLine = 0;
    for (LeadingWord lead : leads) {
      String word = lead.word();
      if (liveLines.get(lead.line())
          || (lead.hasColon()
              && (isEnabled(word) || comments.contains(word) || KeywordRules.isKeyword(word)))) {
        settledLine = lead.line();
      } else if (lead.line() != settledLine && !isRemark(word) && !isCrossedOut(word)) {
        idle.add(lead);
      }
    }
    return idle;
  }

  private boolean isEnabled(String word) {
    return enabled.contains(word) || enabled.contains(prefixOf(word));
  }

  /** People switch a check off by writing XCHECK, or by breaking the word: C_HECK. */
  private boolean isCrossedOut(String word) {
    return KeywordRules.CROSSED_OUT.contains(word)
        || ((word.startsWith("X") || word.startsWith("x")) && isEnabled(word.substring(1)))
        || (word.startsWith("_", 1) && isEnabled(word.charAt(0) + word.substring(2)));
  }

  private String markBefore(int line, int index) {
    String text = file.line(line);
    return text.substring(0, Math.min(index, text.length())).strip();
  }

  /** Whether it starts as the file's checks do: not as code among comments, nor as a remark. */
  private boolean isStyledAsCheck(LeadingWord lead) {
    return liveMarks.isEmpty() || liveMarks.contains(markBefore(lead.line(), lead.index()));
  }

  /** A script that generates a test holds its checks, under another comment mark than its own. */
  private boolean isInOtherLanguage(LeadingWord lead) {
    return test.paths().fileName().endsWith(".py")
        && lead.inComment()
        && !markBefore(lead.line(), lead.index()).contains("#");
  }

  private static boolean isRemark(String word) {
    return Stream.of(word.replace('_', '-').split("-", -1))
        .anyMatch(part -> REMARKS.contains(part));
  }

  private boolean misspelt(LeadingWord lead) {
    String word = lead.word();
    if (!lead.inComment() && !word.contains("-") && !isStyledAsCheck(lead)) {
      return false;
    }
    boolean certain =
        lead.inComment() || word.contains("-") || word.length() > 4 || looksLikePattern(lead);
    if (isEnabled(word) && lead.hasBlankBeforeColon()) {
      return misspelt(lead, certain, new Slip("remove the blank before the colon", word));
    }
    if (isEnabled(word) && lead.lacksColon()) {
      boolean unmistakable = hasSuffix(word) || looksLikePattern(lead);
      boolean likely = lead.inComment() && word.startsWith("CHECK");
      boolean isError = looksLikePattern(lead) || (unmistakable && isBesideCheck(lead));
      return !isProse(lead.argument())
          && (unmistakable || likely)
          && misspelt(lead, isError, new Slip("it has no colon", word));
    }
    // "Check: ..." starts a remark; "CHECk: ..." and "check-next: ..." do not.
    boolean deliberateCase = !isMostlyUpperCase(word) && !hasSuffix(upperCase(word));
    if (!lead.hasColon() || (deliberateCase && !(lead.inComment() && looksLikePattern(lead)))) {
      return false;
    }
    Slip slip = DirectiveSpelling.slipIn(word, enabled);
    // CHECK-NO may be a prefix that someone else enables; CHECK-NXET is not.
    boolean mayBePrefix = openEnded && !word.matches(".*[-_][^-_]{4,}");
    return slip != null && !mayBePrefix && misspelt(lead, certain && !deliberateCase, slip);
  }

  private boolean misspelt(LeadingWord lead, boolean isError, Slip slip) {
    String message = "FileCheck ignores '" + lead.word() + "' here: " + slip.advice();
    Span span = lead.hasColon() ? lead.span() : lead.spanWithColon();
    String fix = slip.meant() == null || lead.hasColon() ? slip.meant() : slip.meant() + ":";
    file.report(span, isError, Rule.MISSPELT_DIRECTIVE, message, fix);
    return true;
  }

  private boolean unused(LeadingWord lead, Set<String> usedWithSuffix) {
    if (!lead.hasColon() || lead.rest().startsWith("::")) {
      return false;
    }
    String prefix = prefixOf(prefixOf(lead.word()));
    boolean shouted = lead.inComment() && isMostlyUpperCase(prefix);
    boolean certain =
        hasSuffix(lead.word())
            || USUAL_PREFIX.matcher(prefix).matches()
            || (lead.inComment() && usedWithSuffix.contains(prefix))
            || (shouted && looksLikePattern(lead));
    String similar = certain || shouted ? similarPrefix(prefix) : null;
    boolean likely = !certain && shouted && isStyledAsCheck(lead) && !isProse(lead.argument());
    if (!certain && !(likely && (similar != null || blendsIn(lead)))) {
      return false;
    }
    if (enabled.isEmpty() && isInOtherLanguage(lead)) {
      return false;
    } else if (enabled.isEmpty()) {
      String message = "no RUN line gives this file's checks to FileCheck";
      file.report(lead.span(), certain, Rule.NO_FILECHECK, message, null);
    } else {
      boolean slip = similar != null && NameRules.isSlip(prefix, similar);
      String hint = slip ? "; did you mean " + similar + "?" : "";
      String message = "no RUN line enables the prefix " + prefix + hint;
      String fix = slip ? similar + lead.word().substring(prefix.length()) : null;
      file.report(lead.span(), certain, Rule.UNUSED_PREFIX, message, fix);
    }
    return true;
  }

  private @Nullable String similarPrefix(String prefix) {
    boolean affordable = (long) similarPrefixes.size() * enabled.size() < MAX_COMPARISONS;
    if (prefix.length() >= 4 && affordable) {
      similarPrefixes.computeIfAbsent(
          prefix, dead -> Optional.ofNullable(NearMiss.closest(dead, enabled)));
    }
    return similarPrefixes.getOrDefault(prefix, Optional.empty()).orElse(null);
  }

  /** Whether the line stands among checks, and holds more than plain words. */
  private boolean blendsIn(LeadingWord lead) {
    return !lead.argument().matches("|[A-Za-z][\\w,'-]* [\\w ,'-]*\\.?") && isBesideCheck(lead);
  }

  private boolean isBesideCheck(LeadingWord lead) {
    return liveLines.get(lead.line() - 1) || liveLines.get(lead.line() + 1);
  }

  private static boolean looksLikePattern(LeadingWord lead) {
    String text = lead.argument();
    return text.contains("{{") || text.contains("[[") || text.startsWith("\"-");
  }

  private static boolean isProse(String text) {
    return PROSE.contains(text.split("[ ,.:]", 2)[0]) || SENTENCE.matcher(text).matches();
  }

  private static String upperCase(String word) {
    return word.toUpperCase(Locale.ROOT);
  }

  private static boolean mayBeDirective(String word) {
    return isMostlyUpperCase(word) || hasSuffix(word);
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
