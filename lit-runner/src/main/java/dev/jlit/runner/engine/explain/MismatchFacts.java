package dev.jlit.runner.engine.explain;

import dev.jlit.filecheck.Check;
import dev.jlit.filecheck.CheckedInput;
import dev.jlit.filecheck.Failure;
import dev.jlit.filecheck.Mismatch;
import dev.jlit.filecheck.Result;
import dev.jlit.filecheck.Span;
import dev.jlit.filecheck.explain.Change;
import dev.jlit.filecheck.explain.Comparison;
import dev.jlit.filecheck.explain.Explanation;
import dev.jlit.runner.result.Fact;
import dev.jlit.runner.result.Fact.Kind;
import dev.jlit.runner.toolchain.NoiseLines;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The facts of one failed check. A directive that a line comes close to is known by the words in
 * its place. For any other, no line can be proved to be the one meant, so all that were searched
 * count.
 */
final class MismatchFacts {
  /** With less of the pattern than this, in percent, the words of a path can sway an alignment. */
  private static final int FIRM_SIMILARITY = 50;

  private static final Set<Explanation.Cause> OUT_OF_RANGE =
      Set.of(Explanation.Cause.EARLIER, Explanation.Cause.LATER, Explanation.Cause.TAKEN);

  private static final Pattern LINE_BEFORE_COLON = Pattern.compile("(^|[:(])\\d+(?=[:)])");

  private final DirectivePlaces places;
  private final FailureMask words;
  private final List<String> lines;
  private final List<Fact> facts = new ArrayList<>();

  /** The numbers of the input's lines that count whole. Those that are not kept share the last. */
  private final BitSet searched = new BitSet();

  private MismatchFacts(CheckedInput input, DirectivePlaces places, FailureMask words) {
    this.places = places;
    this.words = words;
    lines = List.of(input.text().split("\n", -1));
  }

  static List<Fact> of(Result check, DirectivePlaces places, FailureMask words) {
    MismatchFacts found = new MismatchFacts(check.input(), places, words);
    check.mismatches().forEach(found::add);
    found.addSearchedLines(check.input());
    return found.facts;
  }

  private void add(Mismatch mismatch) {
    Failure failure = mismatch.failure();
    Check directive = failure.check();
    switch (failure.cause()) {
      case INVALID_PATTERN -> add(Kind.UNDEFINED, directive, null, null);
      case FORBIDDEN -> addForbidden(mismatch);
      case WRONG_LINE -> {
        add(Kind.WRONG_LINE, directive, null, null);
        if (failure.found() != null && !addChanges(failure)) {
          markSearched(new Span(failure.searched().start(), failure.found().start()));
        }
      }
      case NOT_FOUND -> {
        if (mismatch.repeatsFound() > 0) {
          add(Kind.TOO_FEW, directive, null, Integer.toString(mismatch.repeatsFound()));
        }
        if (failure.explanation() != null && OUT_OF_RANGE.contains(failure.explanation().cause())) {
          add(Kind.ELSEWHERE, directive, null, null);
        }
        if (!addChanges(failure)) {
          add(Kind.UNMATCHED, directive, null, null);
          markPlaceOf(failure);
        }
      }
    }
  }

  /** A pattern such as {@code warning:} forbids many texts, which only their lines tell apart. */
  private void addForbidden(Mismatch mismatch) {
    for (Span match : mismatch.forbidden()) {
      String line = lineAt(match.start().line());
      if (match.start().line() >= lines.size()) {
        markSearched(match);
      } else if (isJob(line) && match.start().line() == match.end().line()) {
        line = wordsAround(line, match.start().column() - 1, match.end().column() - 1);
      }
      add(Kind.FORBIDDEN, mismatch.failure().check(), null, words.of(line));
    }
    if (mismatch.forbidden().size() == Mismatch.MAX_FORBIDDEN) {
      markSearched(mismatch.failure().searched());
    }
  }

  /** Returns whether a line comes so close that its differences tell all. */
  private boolean addChanges(Failure failure) {
    Explanation explanation = failure.explanation();
    Comparison closest = explanation == null ? null : explanation.closest();
    if (explanation == null
        || closest == null
        || closest.similarity() < FIRM_SIMILARITY
        || explanation.changes().isEmpty()) {
      return false;
    }
    StringBuilder line = new StringBuilder(closest.before());
    closest.pieces().forEach(piece -> line.append(piece.actual()));
    line.append(closest.after());
    for (Change change : explanation.changes()) {
      Kind kind =
          switch (change.sort()) {
            case REPLACED -> Kind.REPLACED;
            case ABSENT -> Kind.ABSENT;
            case EXTRA -> Kind.EXTRA;
            case MOVED -> Kind.MOVED;
          };
      String found = masked(failure.check(), change, line.toString(), closest.before().length());
      add(
          kind,
          failure.check(),
          change.expected().isEmpty() ? null : words.of(change.expected()),
          found.isEmpty() ? null : found);
    }
    return true;
  }

  /** A change may hold a part of a path or a made-up name, which only the whole word shows. */
  private String masked(Check directive, Change change, String line, int from) {
    String found = change.found();
    int at = found.isEmpty() ? -1 : line.indexOf(found, from);
    String whole = at < 0 ? found : wordsAround(line, at, at + found.length());
    String masked = words.withLineNumbers(whole);
    String kept = masked.equals(whole) ? words.withLineNumbers(found) : masked;
    if (directive.text().contains("@LINE")) {
      return LINE_BEFORE_COLON.matcher(kept).replaceAll("$1*");
    }
    // What looks like a line number is none if the directive spells out one in its place.
    boolean isPinned =
        directive.text().contains(change.expected())
            && change.expected().chars().anyMatch(Character::isDigit);
    return isPinned ? kept : words.of(kept);
  }

  /** A job's arguments are in quotes, and may hold blanks. */
  private static String wordsAround(String line, int start, int end) {
    char edge = isJob(line) ? '"' : ' ';
    int after = line.indexOf(edge, Math.max(start, end - 1));
    int from = Math.min(line.lastIndexOf(edge, start) + 1, line.length());
    return line.substring(from, after < 0 ? line.length() : Math.max(from, after));
  }

  private void markPlaceOf(Failure failure) {
    int start = failure.searched().start().line();
    switch (failure.check().kind()) {
      case SAME -> markSearched(start, start);
      case NEXT, EMPTY -> markSearched(start + 1, start + 1);
      default -> markSearched(failure.searched());
    }
  }

  /** A line of which the span holds nothing is left out. */
  private void markSearched(Span span) {
    int first = span.start().line();
    int last = span.end().line();
    boolean startsAtEnd = first < lines.size() && span.start().column() > lineAt(first).length();
    markSearched(
        startsAtEnd ? first + 1 : first,
        span.end().column() == 1 && last > first ? last - 1 : last);
  }

  private void markSearched(int first, int last) {
    if (first <= last) {
      searched.set(Math.min(first, lines.size()), Math.min(last, lines.size()) + 1);
    }
  }

  private void addSearchedLines(CheckedInput input) {
    Predicate<String> isNoise = NoiseLines.among(lines);
    searched.stream()
        .mapToObj(this::lineAt)
        .filter(line -> !line.isBlank() && !isNoise.test(line))
        .forEach(line -> facts.add(Fact.of(Kind.INPUT, words.of(line))));
    if (input.isCut() && searched.get(lines.size())) {
      facts.add(Fact.of(Kind.LONG_INPUT, Long.toHexString(input.checksumOfRest())));
    }
  }

  private String lineAt(int number) {
    return number <= lines.size() ? lines.get(number - 1) : "";
  }

  private void add(Kind kind, Check directive, @Nullable String expected, @Nullable String found) {
    DirectivePlaces.Place place = places.of(directive);
    facts.add(
        new Fact(
            kind,
            words.withLineNumbers(directive.name() + ": " + directive.text()),
            place.label() == null ? null : words.withLineNumbers(place.label()),
            place.copy(),
            expected,
            found,
            null));
  }

  /** Of a compiler's job, which every release changes, only the arguments in question count. */
  static boolean isJob(String line) {
    return line.contains("\" \"");
  }
}
