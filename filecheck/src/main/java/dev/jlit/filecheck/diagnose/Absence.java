package dev.jlit.filecheck.diagnose;

import dev.jlit.filecheck.diagnose.ClosestInput.Counterpart;
import dev.jlit.filecheck.diagnose.Evidence.Conclusion;
import dev.jlit.filecheck.explain.Change;
import dev.jlit.filecheck.explain.Change.Sort;
import dev.jlit.filecheck.explain.Comparison;
import dev.jlit.filecheck.explain.Comparison.Piece;
import dev.jlit.filecheck.explain.Explanation.Cause;
import dev.jlit.filecheck.match.Recovery.StandIn;
import dev.jlit.filecheck.syntax.Directive;
import dev.jlit.filecheck.syntax.Kind;
import dev.jlit.filecheck.syntax.Part;
import dev.jlit.filecheck.text.Ascii;
import dev.jlit.filecheck.text.Range;
import dev.jlit.filecheck.text.Source;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says what is wrong where a pattern matches nowhere that it could be meant for. */
final class Absence {
  private static final int SEARCHED_BYTES = 4 << 20;
  private static final int SHORTEST_WORD = 3;
  private static final List<String> MESSAGE_LABELS = List.of("error:", "warning:");
  private static final int NAMED_CHANGES = 2;

  private final Evidence evidence;
  private final Scene scene;
  private final Source input;

  Absence(Evidence evidence) {
    this.evidence = evidence;
    this.scene = evidence.scene;
    this.input = evidence.input;
  }

  Conclusion beside(Counterpart closest) {
    Comparison comparison = closest.comparison();
    List<Piece> differences = comparison.differences();
    String value = differences.size() == 1 ? loneValue(closest) : null;
    if (value != null && !differences.get(0).actual().isEmpty() && comparison.pieces().size() > 1) {
      return new Conclusion(Cause.VARIABLE, "only the value of " + value + " differs");
    }
    Set<String> phrases = new LinkedHashSet<>();
    boolean replaced = false;
    for (Change change : ChangeFinder.of(closest.alignment(), input)) {
      phrases.add(change.phrase());
      replaced |= change.sort() == Sort.REPLACED;
    }
    String line = "input line " + comparison.line();
    return replaced || phrases.isEmpty() || phrases.size() > NAMED_CHANGES
        ? noMatch("the closest is on " + line)
        : noMatch("on " + line + ", " + String.join(" and ", phrases));
  }

  /** The one variable in the one difference, if the input has all the plain text beside it. */
  private static @Nullable String loneValue(Counterpart closest) {
    String actual = closest.comparison().differences().get(0).actual();
    List<String> values = new ArrayList<>();
    for (Alignment.Step step : closest.alignment().steps()) {
      Atom atom = step.same() ? null : step.atom();
      if (atom instanceof Atom.Value) {
        values.add(atom.written());
      } else if (atom != null && !actual.contains(atom.written())) {
        return null;
      }
    }
    return values.size() == 1 ? values.get(0) : null;
  }

  /** For a line that ends early, where the next one starts with the pattern's next word. */
  @Nullable Conclusion ofLineBreak() {
    Counterpart closest = evidence.closest;
    if (closest == null || closest.comparison().differences().size() > 1) {
      return null;
    }
    List<Piece> pieces = closest.comparison().pieces();
    Piece last = pieces.get(pieces.size() - 1);
    int below = input.endOfLine(closest.alignment().range().end()) + 1;
    String word = last.expected().strip().split(" ", 2)[0];
    if (word.isEmpty()
        || last.verdict() == Comparison.Verdict.SAME
        || !(last.actual() + closest.comparison().after()).isBlank()
        || below >= input.length()
        || !Quotes.line(input, below).startsWith(word)) {
      return null;
    }
    evidence.quote(Range.at(below));
    evidence.changes.add(new Change(Sort.EXTRA, "", "\n"));
    evidence.standIn = StandIn.NONE;
    return noMatch("input line " + closest.comparison().line() + " breaks before the pattern ends");
  }

  /** Nothing is close. The hint is the least unlike input, if any has a word of the pattern. */
  Conclusion withNothingClose(@Nullable Counterpart hint) {
    evidence.notePrevious();
    Range allowed = scene.allowed();
    int first = allowed.start();
    while (first < allowed.end() && Ascii.isSpace(input.bytes()[first])) {
      first++;
    }
    if (first == allowed.end()) {
      boolean atEnd = input.length() - first <= 1;
      return noMatch(atEnd ? "the input ends here" : "there is no text where it must be");
    }
    int from = input.lineOf(first);
    int to = input.lineOf(allowed.end() - 1);
    String lines = from == to ? "input line " + from : "input lines " + from + " to " + to;
    boolean midLine = !Quotes.before(input, first).isBlank();
    if (from == to && midLine) {
      lines = "the rest of " + lines;
    }
    Conclusion message = otherMessage(first, allowed.end());
    if (message != null) {
      return message;
    }
    int shown = from < to && midLine ? input.startOfLine(from + 1) : first;
    evidence.quote(Range.at(hint == null || from == to ? shown : hint.alignment().range().start()));
    if (scene.kind() == Kind.NEXT) {
      evidence.changes.add(
          new Change(Sort.REPLACED, evidence.pattern(), Quotes.line(input, first)));
      evidence.standIn = scene.isFollowedAfter(first) ? StandIn.at(allowed) : StandIn.NONE;
    } else if (allowed.end() - first <= SEARCHED_BYTES) {
      String word = absentWord(new Range(first, allowed.end()));
      if (word != null) {
        Change change = new Change(Sort.ABSENT, word, "");
        evidence.changes.add(change);
        return noMatch(change.phrase() + " from " + lines);
      }
    }
    return new Conclusion(Cause.ABSENT, "no match, and nothing like it on " + lines);
  }

  /** Where an error or a warning is expected, the input's own is what was meant. */
  private @Nullable Conclusion otherMessage(int start, int end) {
    int limit = start + Math.min(SEARCHED_BYTES, end - start);
    for (String label : MESSAGE_LABELS) {
      byte[] word = label.getBytes(StandardCharsets.UTF_8);
      int at =
          evidence.pattern().contains(label)
              ? input.haystack().indexOf(start, limit, word, 0, word.length, false)
              : -1;
      if (at >= 0) {
        Range message = new Range(at, input.endOfLine(at));
        evidence.quote(Range.at(at));
        evidence.changes.add(
            new Change(Sort.REPLACED, evidence.pattern(), Quotes.after(input, at)));
        return noMatch(evidence.lineOf(message) + " has another message");
      }
    }
    return null;
  }

  /**
   * An option of the pattern that is not in a range, or else the longest such word of plain text.
   */
  private @Nullable String absentWord(Range range) {
    List<Atom> atoms = scene.probe().atoms();
    if (OptionNames.anyIn(atoms)) {
      for (Atom atom : new OptionNames(input, range).mark(atoms)) {
        if (atom instanceof Atom.LoneOption lone) {
          return lone.option();
        }
      }
    }
    Directive directive = evidence.directive;
    String longest = null;
    for (Part part : directive.parts()) {
      String text =
          part instanceof Part.Text ? directive.source().text(part.start(), part.end()) : "";
      for (String word : text.split("[\\s\"',;()]+", -1)) {
        byte[] bytes = word.getBytes(StandardCharsets.UTF_8);
        if (word.length() >= (longest == null ? SHORTEST_WORD : longest.length() + 1)
            && input.haystack().indexOf(range.start(), range.end(), bytes, 0, bytes.length, true)
                < 0) {
          longest = word;
        }
      }
    }
    return longest;
  }

  private static Conclusion noMatch(String detail) {
    return new Conclusion(Cause.ABSENT, "no match; " + detail);
  }
}
