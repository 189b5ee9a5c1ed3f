package dev.jlit.filecheck.explain;

import dev.jlit.filecheck.explain.Comparison.Piece;
import dev.jlit.filecheck.explain.Explanation.Cause;
import dev.jlit.filecheck.explain.Explanation.Quote;
import dev.jlit.filecheck.match.Finding;
import dev.jlit.filecheck.match.Finding.Substitution;
import dev.jlit.filecheck.match.Finding.Success;
import dev.jlit.filecheck.regex.RegexLimitException;
import dev.jlit.filecheck.regex.SearchInterruptedException;
import dev.jlit.filecheck.syntax.Directive;
import dev.jlit.filecheck.syntax.Directive.Anchors;
import dev.jlit.filecheck.syntax.Kind;
import dev.jlit.filecheck.syntax.Part;
import dev.jlit.filecheck.text.Ascii;
import dev.jlit.filecheck.text.Range;
import dev.jlit.filecheck.text.Source;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Names the cause of a failure. Each cause is proved by a further search, and none is guessed. */
public final class Explainer {
  /** Input with less of the pattern than this is not shown as its closest. */
  private static final int MIN_SIMILARITY = 40;

  /** With less than this, it counts for less than an exact match in the wrong place. */
  private static final int CLOSE_SIMILARITY = 70;

  private static final int MAX_VALUES = 4;
  private static final int MAX_PATTERN_BYTES = 1000;

  /** How far from the searched range a misplaced match is looked for. */
  private static final int NEARBY_BYTES = 4 << 20;

  private static final int MAX_EARLIER_MATCHES = 1000;

  private record Verdict(Cause cause, String summary) {}

  private final Finding finding;
  private final Directive directive;
  private final Source input;
  private final Scene scene;
  private final List<String> notes = new ArrayList<>();
  private final List<Quote> quotes = new ArrayList<>();
  private @Nullable Comparison closest;

  private Explainer(Finding finding, Scene scene) {
    this.finding = finding;
    this.directive = finding.directive();
    this.input = scene.input();
    this.scene = scene;
  }

  /** Null if a search ran into a limit, or the thread was interrupted. Not part of the API. */
  public static @Nullable Explanation explain(
      Finding finding, List<Directive> directives, Source input, boolean ignoreCase) {
    try {
      return new Explainer(finding, new Scene(finding, directives, input, ignoreCase)).explain();
    } catch (RegexLimitException | SearchInterruptedException e) {
      return null;
    }
  }

  private Explanation explain() {
    noteValues();
    Range match = finding.match();
    Verdict verdict;
    if (finding.outcome() == Finding.Outcome.INVALID) {
      verdict = undefined();
    } else if (match == null) {
      verdict = missing();
    } else if (finding.outcome() == Finding.Outcome.FORBIDDEN) {
      quotes.add(Quotes.of(input, match));
      verdict = new Verdict(Cause.FORBIDDEN, "forbidden text is on " + lineOf(match));
    } else {
      verdict = wrongLine(match);
    }
    int end = Math.min(directive.end(), directive.start() + MAX_PATTERN_BYTES);
    return new Explanation(
        directive.name(),
        Math.max(0, directive.line()),
        directive.source().text(directive.start(), end),
        verdict.cause(),
        verdict.summary(),
        notes,
        closest,
        quotes,
        Quotes.complaints(input));
  }

  private Verdict undefined() {
    for (Substitution substitution : finding.substitutions()) {
      if (!substitution.faults().isEmpty()) {
        return new Verdict(Cause.UNDEFINED, substitution.faults().get(0).message());
      }
    }
    return new Verdict(Cause.UNDEFINED, "a variable has no value");
  }

  private Verdict wrongLine(Range match) {
    Range allowed = scene.allowed();
    compare();
    forgetWeakComparison();
    if (closest == null && directive.kind() != Kind.SAME) {
      quotes.add(Quotes.of(input, Range.at(allowed.start())));
    }
    int wanted = input.lineOf(scene.start()) + (directive.kind() == Kind.SAME ? 0 : 1);
    if (directive.kind() == Kind.EMPTY) {
      return new Verdict(Cause.WRONG_LINE, "input line " + wanted + " is not empty");
    }
    quotes.add(Quotes.of(input, match));
    notePrevious();
    // A lone carriage return ends a line for the matcher, but has no number of its own.
    String demand =
        input.lineOf(match.start()) == wanted
            ? "after a carriage return"
            : "but must be on line " + wanted;
    return new Verdict(Cause.WRONG_LINE, "the text is on " + lineOf(match) + ", " + demand);
  }

  private Verdict missing() {
    compare();
    Verdict verdict = nearMiss();
    if (verdict == null && finding.repeat() > 1) {
      String counts = (finding.repeat() - 1) + " of " + directive.count();
      verdict = new Verdict(Cause.TOO_FEW, "found only " + counts + " matches");
    }
    if (verdict == null) {
      verdict = misplaced();
    }
    if (verdict != null) {
      return verdict;
    }
    if (closest != null) {
      return onlyValuesDiffer(closest)
          ? new Verdict(
              Cause.VARIABLE,
              "only the value of " + closest.differences().get(0).written() + " differs")
          : new Verdict(Cause.ABSENT, "no match; the closest is on input line " + closest.line());
    }
    notePrevious();
    Range allowed = scene.allowed();
    int first = allowed.start();
    while (first < allowed.end() && Ascii.isSpace(input.bytes()[first])) {
      first++;
    }
    if (first == allowed.end()) {
      boolean atEnd = input.length() - first <= 1;
      return new Verdict(
          Cause.ABSENT,
          "no match; " + (atEnd ? "the input ends here" : "there is no text where it must be"));
    }
    quotes.add(Quotes.of(input, Range.at(first)));
    int from = input.lineOf(first);
    int to = input.lineOf(allowed.end() - 1);
    String lines = from == to ? "line " + from : "lines " + from + " to " + to;
    return new Verdict(Cause.ABSENT, "no match, and nothing like it on input " + lines);
  }

  private void compare() {
    Comparison found = new ClosestInput(scene).find();
    if (found != null
        && !found.differences().isEmpty()
        && (found.similarity() >= MIN_SIMILARITY || differsOnlyInBlanks(found))) {
      closest = found;
    }
  }

  /** On the rest of one line there is little else that could be meant. */
  private void forgetWeakComparison() {
    if (closest != null
        && closest.similarity() < CLOSE_SIMILARITY
        && directive.kind() != Kind.SAME) {
      closest = null;
    }
  }

  /** The text is in its place, and some small thing keeps it from matching. */
  private @Nullable Verdict nearMiss() {
    Probe probe = scene.probe();
    for (Range free : scene.freeRanges()) {
      Range part =
          scene.wholeLines()
              ? probe.find(input, free.start(), free.end(), scene.ignoreCase(), Anchors.NONE)
              : null;
      Range recased =
          scene.ignoreCase()
              ? null
              : probe.find(input, free.start(), free.end(), true, directive.anchors());
      // A range's end counts as a line's, so a match that needs no help may show up at a cut.
      if ((recased == null && part == null)
          || probe.find(input, free.start(), free.end()) != null) {
        continue;
      }
      if (recased != null) {
        show(recased);
        return new Verdict(Cause.CASE, "only the case differs on " + lineOf(recased));
      } else if (part != null) {
        show(part);
        return new Verdict(
            Cause.PARTIAL_LINE,
            "it matches only a part of " + lineOf(part) + " (--match-full-lines)");
      }
    }
    if (closest == null || !differsOnlyInBlanks(closest)) {
      return null;
    }
    for (Piece piece : closest.differences()) {
      String text = piece.expected() + piece.actual();
      for (int i = 0; i < text.length(); i++) {
        char c = text.charAt(i);
        if (Terminal.isInvisible(c)) {
          String holder = piece.expected().indexOf(c) >= 0 ? "the check" : "the input";
          String what =
              c == 0xA0 || c == 0x202F ? "a non-breaking space" : "an invisible character";
          return new Verdict(
              Cause.INVISIBLE,
              holder + " has " + what + ", " + Terminal.harmless(String.valueOf(c)));
        }
      }
    }
    return new Verdict(Cause.BLANKS, "only blanks differ on input line " + closest.line());
  }

  private void show(Range range) {
    if (closest == null || closest.line() != input.lineOf(range.start())) {
      closest = null;
      quotes.add(Quotes.of(input, range));
    }
  }

  /** The text is there, but out of the directive's reach. */
  private @Nullable Verdict misplaced() {
    Range searched = finding.searched();
    Range earlier = lastMatchBefore(searched.start());
    Success owner = earlier == null ? null : scene.ownerOf(earlier);
    Range later = null;
    if (searched.end() < input.length() && (earlier == null || owner != null)) {
      int limit = searched.end() + Math.min(NEARBY_BYTES, input.length() - searched.end());
      later = scene.probe().find(input, searched.end(), input.endOfLine(limit));
    }
    if (earlier == null && later == null) {
      return null;
    }
    forgetWeakComparison();
    // Other blocks and other checks often have the same text, so a close one here says more.
    if (closest != null && later != null) {
      notes.add("it does match on " + lineOf(later) + ", past the next label");
      return null;
    } else if (closest != null && owner != null && !scene.isSibling(owner)) {
      notes.add(
          "it does match on "
              + lineOf(Objects.requireNonNull(earlier))
              + ", which "
              + name(owner)
              + " has taken");
      return null;
    }
    if (later != null) {
      quotes.add(Quotes.of(input, later));
      // A label that matches no text can end its block at the very start.
      int label = input.lineOf(Math.max(0, searched.end() - 1));
      return new Verdict(
          Cause.LATER,
          "the text is on " + lineOf(later) + ", past the next label on line " + label);
    }
    quotes.add(Quotes.of(input, Objects.requireNonNull(earlier)));
    if (owner != null) {
      return new Verdict(
          Cause.TAKEN, "its match on " + lineOf(earlier) + " is already taken by " + name(owner));
    }
    if (earlier.start() >= scene.start()) {
      return new Verdict(
          Cause.TAKEN, "its match on " + lineOf(earlier) + " overlaps that of an earlier DAG");
    }
    notePrevious();
    return new Verdict(
        Cause.EARLIER, "the text is on " + lineOf(earlier) + ", before the previous match");
  }

  /** The last match that starts before an offset. */
  private @Nullable Range lastMatchBefore(int offset) {
    int from = input.startOfLine(input.lineOf(Math.max(0, offset - NEARBY_BYTES)));
    int to = input.endOfLine(offset);
    Range last = null;
    for (int i = 0; i < MAX_EARLIER_MATCHES; i++) {
      Range next = scene.probe().find(input, from, to);
      if (next == null || next.start() >= offset || next.isEmpty()) {
        break;
      }
      last = next;
      // Going on from the middle of a line would let a `^` match there.
      from = directive.isPlainText() ? next.end() : input.endOfLine(next.end() - 1) + 1;
    }
    return last;
  }

  private static boolean onlyValuesDiffer(Comparison comparison) {
    List<Piece> differences = comparison.differences();
    return differences.size() == 1
        && differences.get(0).verdict() == Comparison.Verdict.VALUE
        && !differences.get(0).actual().isEmpty()
        && comparison.pieces().size() > 1;
  }

  private static boolean differsOnlyInBlanks(Comparison comparison) {
    List<Piece> pieces = comparison.pieces();
    for (int i = 0; i < pieces.size(); i++) {
      Piece piece = pieces.get(i);
      if (piece.verdict() != Comparison.Verdict.SAME
          && !visiblePart(piece.expected()).equals(visiblePart(piece.actual()))) {
        return false;
      }
    }
    return true;
  }

  private static String visiblePart(String text) {
    StringBuilder visible = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (!Ascii.isBlank(c) && !Terminal.isInvisible(c)) {
        visible.append(c);
      }
    }
    return visible.toString();
  }

  private void noteValues() {
    Set<String> seen = new HashSet<>();
    for (Substitution substitution : finding.substitutions()) {
      Range written = substitution.written();
      String name = Terminal.fit(directive.source().text(written.start(), written.end()), 40);
      byte[] value = substitution.value();
      if (value != null && seen.add(name) && seen.size() <= MAX_VALUES) {
        notes.add(name + " is \"" + Quotes.value(value) + "\"" + origin(name));
      }
    }
  }

  private String origin(String variable) {
    String origin = "";
    for (Success success : finding.earlier()) {
      for (Part part : success.directive().parts()) {
        if (part.defined() != null && part.defined().name().equals(variable)) {
          origin = ", captured at line " + success.directive().line();
        }
      }
    }
    return origin;
  }

  private void notePrevious() {
    Success previous = scene.previous();
    if (previous != null) {
      notes.add(
          "the previous match, of "
              + name(previous)
              + ", is on "
              + lineOf(Range.at(scene.start())));
    }
  }

  private static String name(Success success) {
    return success.directive().name() + " at line " + success.directive().line();
  }

  private String lineOf(Range range) {
    return "input line " + input.lineOf(range.start());
  }
}
