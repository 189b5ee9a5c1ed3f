package dev.jlit.runner.engine.explain;

import static dev.jlit.runner.engine.explain.MismatchFacts.isJob;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.filecheck.Check;
import dev.jlit.filecheck.Failure;
import dev.jlit.filecheck.Mismatch;
import dev.jlit.filecheck.Result;
import dev.jlit.filecheck.Span;
import dev.jlit.filecheck.explain.Change;
import dev.jlit.filecheck.explain.Comparison;
import dev.jlit.filecheck.explain.Explanation;
import dev.jlit.runner.toolchain.Diagnostics;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The part of {@link Format2Facts} that is about failed directives. */
final class Format2Mismatches {

  /** A quote of the input that is this long may have been cut. */
  private static final int LONGEST_WHOLE_QUOTE = 290;

  /** With less of the pattern than this, in percent, the words of a path can sway an alignment. */
  private static final int FIRM_SIMILARITY = 50;

  private static final int FEW_LINES = 3;

  private static final Pattern PATH_WORD = Pattern.compile("(?:^| )[^ /\\\\]*+[/\\\\][^ ]*+");
  private static final Pattern DIGITS = Pattern.compile("\\d+");
  private static final Pattern RANDOM_PART = Pattern.compile("[0-9a-f]{6}");
  private static final Pattern LINE_BEFORE_COLON = Pattern.compile("(^|[:(])\\d+(?=[:)])");

  private final FailureMask words;

  private final DirectivePlaces places;

  Format2Mismatches(DirectivePlaces places, FailureMask words) {
    this.places = places;
    this.words = words;
  }

  List<String> of(Result check) {
    List<String> facts = new ArrayList<>();
    for (Mismatch mismatch : check.mismatches()) {
      Failure failure = mismatch.failure();
      Check directive = failure.check();
      DirectivePlaces.Place at = places.of(directive);
      String place =
          (at.label() == null ? "" : " (under " + at.label() + ")")
              + (at.copy() == null ? "" : " (copy " + at.copy() + ")");
      String found = inPlaceOf(failure);
      if (directive.text().contains("@LINE")) {
        found = LINE_BEFORE_COLON.matcher(found).replaceAll("$1*");
      }
      facts.add(
          words.ofFormat2(directive.name() + ": " + directive.text() + place) + " -> " + found);
    }
    return facts;
  }

  private String inPlaceOf(Failure failure) {
    Explanation explanation = failure.explanation();
    if (explanation == null) {
      return "found `" + quoted(failure.actual(), words) + "`";
    }
    StringJoiner found = new StringJoiner("; ");
    switch (explanation.cause()) {
      case ABSENT, VARIABLE, FORBIDDEN -> {}
      case TOO_FEW, UNDEFINED -> found.add(words.ofFormat2(explanation.summary()));
      default -> found.add(explanation.cause().name().toLowerCase(Locale.ROOT).replace('_', ' '));
    }
    Comparison closest = explanation.closest();
    if (closest == null) {
      addUnaligned(explanation, failure.searched(), found);
    } else {
      addAligned(failure.check(), explanation.changes(), closest, found);
    }
    return found.length() == 0 ? "no match" : found.toString();
  }

  private void addAligned(
      Check directive, List<Change> changes, Comparison closest, StringJoiner found) {
    StringBuilder text = new StringBuilder(closest.before());
    closest.pieces().forEach(piece -> text.append(piece.actual()));
    String line = text.append(closest.after()).toString();
    if (closest.similarity() < FIRM_SIMILARITY && !isJob(line) && line.contains("/")) {
      found.add("found `" + quoted(line, words) + "`");
      return;
    }
    for (Change change : changes) {
      // A change may hold the random part of a temporary name without the rest of it.
      boolean isRandom =
          RANDOM_PART.matcher(change.found()).matches() && line.contains("-" + change.found());
      String masked = isRandom ? "*" : words.ofFormat2(change.found());
      found.add(phrase(change, isPinnedNumber(directive, change) ? change.found() : masked));
    }
  }

  /** What looks like a line number or a random name is neither if the directive spells it out. */
  private boolean isPinnedNumber(Check directive, Change change) {
    String masked = words.ofFormat2(change.expected());
    return directive.text().contains(change.expected())
        && DIGITS
            .matcher(change.expected())
            .replaceAll("0")
            .equals(DIGITS.matcher(change.found()).replaceAll("0"))
        && masked.equals(words.ofFormat2(change.found()))
        && !masked.contains("<");
  }

  private void addUnaligned(Explanation explanation, Span searched, StringJoiner found) {
    for (Change change : explanation.changes()) {
      String actual = quoted(change.found(), words);
      found.add(
          change.sort() == Change.Sort.REPLACED
              ? "found `" + actual + "`"
              : phrase(change, actual));
    }
    if (explanation.changes().stream().anyMatch(change -> !change.found().isEmpty())) {
      return;
    }
    boolean isWide = searched.end().line() - searched.start().line() > FEW_LINES;
    for (Explanation.Quote quote : explanation.quotes()) {
      String text = quote.marked() + quote.after();
      String line = quote.before() + text;
      // Among much input, the least unlike text is a matter of chance, and not in its place.
      boolean isBystander =
          quote.marked().isEmpty()
              && (isWide || isJob(line) || Diagnostics.withoutBanners(List.of(line)).isEmpty());
      String shown = isBystander ? "" : quoted(text, words);
      if (!shown.isEmpty()) {
        found.add("found `" + shown + "`");
      }
    }
  }

  private String phrase(Change change, String actual) {
    String expected = words.ofFormat2(change.expected());
    return switch (change.sort()) {
      case REPLACED -> "found `" + actual + "` for `" + expected + "`";
      case ABSENT -> "`" + expected + "` is absent";
      case EXTRA -> "`" + actual + "` is extra";
      case MOVED -> "`" + expected + "` has moved";
    };
  }

  /**
   * Where a quote is cut depends on how long its paths are. So if some may vary, it ends before its
   * second path, or before the first if it is a job or long anyway.
   */
  static String quoted(String text, FailureMask words) {
    String masked = words.ofFormat2(text);
    if (masked.equals(text.strip()) && !isJob(text) && !isLong(text)) {
      return masked;
    }
    List<Integer> paths =
        PATH_WORD.matcher(masked).results().map(MatchResult::start).limit(2).toList();
    int kept = isJob(text) || (isLong(text) && paths.size() == 1) ? 0 : 1;
    return kept < paths.size() ? masked.substring(0, paths.get(kept)) : masked;
  }

  private static boolean isLong(String quote) {
    return quote.getBytes(UTF_8).length >= LONGEST_WHOLE_QUOTE;
  }
}
