package dev.jlit.filecheck.diagnose;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.filecheck.explain.Comparison.Piece;
import dev.jlit.filecheck.explain.Comparison.Verdict;
import dev.jlit.filecheck.match.Recovery.StandIn;
import dev.jlit.filecheck.syntax.Part;
import dev.jlit.filecheck.text.Ascii;
import dev.jlit.filecheck.text.Range;
import dev.jlit.filecheck.text.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One way to lay a pattern over the input, and what its differences cost. */
record Alignment(List<Step> steps, Range range, int cost) {
  /** An atom and its text. Without an atom, the text is a token that the pattern lacks. */
  record Step(@Nullable Atom atom, Range text, boolean same) {}

  /** Short words share a letter or two by chance, so this much is needed if none is exact. */
  private static final int LONE_LIKENESS = 70;

  /**
   * How much of the pattern's words and values the input has, in percent. Where further arguments
   * stand in the place of the pattern's words, those count against it too.
   */
  int similarity(Source input) {
    boolean wordless = true;
    boolean anyExact = false;
    for (Step step : steps) {
      wordless &= wordOf(step.atom()) == null;
      anyExact |= step.same() && wordOf(step.atom()) != null;
    }
    int total = foreignWeight(input);
    int found = 0;
    for (Step step : steps) {
      Atom atom = step.atom();
      byte[] word = wordOf(atom);
      if (atom instanceof Atom.Wildcard && !step.same() && !wordless) {
        total += atom.weight() / 2;
      } else if (atom != null && (word != null || wordless)) {
        Range text = step.text();
        total += atom.weight();
        if (step.same()) {
          found += 100 * atom.weight();
        } else if (word != null && word.length > 0 && !text.isEmpty()) {
          int likeness = Words.likeness(word, input.bytes(), text.start(), text.end());
          boolean counts = anyExact || likeness >= LONE_LIKENESS || Words.hasDigit(word);
          found += counts ? atom.weight() * likeness : 0;
        }
      }
    }
    return total == 0 ? 0 : found / total;
  }

  /**
   * The weight of the input's further words in the differences that also lose a part of the
   * pattern.
   */
  private int foreignWeight(Source input) {
    int total = 0;
    int foreign = 0;
    boolean loses = false;
    boolean further = false;
    for (Step step : steps) {
      Atom atom = step.atom();
      if (step.same()) {
        total += loses && further ? foreign : 0;
        foreign = 0;
        loses = false;
        further = false;
      } else if (atom != null) {
        loses |= !(atom instanceof Atom.Token token) || token.isWord();
      } else if (Ascii.isBlank(input.bytes()[step.text().start()])) {
        further = true;
      } else if (Ascii.isNamePart(input.bytes()[step.text().start()])) {
        foreign += Atom.weightOfWord(step.text().end() - step.text().start());
      }
    }
    return total + (loses && further ? foreign : 0);
  }

  private static byte @Nullable [] wordOf(@Nullable Atom atom) {
    if (atom instanceof Atom.Value value) {
      return value.text();
    }
    if (atom instanceof Atom.LoneOption lone) {
      return lone.option().getBytes(UTF_8);
    }
    return atom instanceof Atom.Token token && token.isWord() ? token.text() : null;
  }

  /** The most plain text that matches in a row, in bytes. */
  int longestText() {
    int longest = 0;
    int run = 0;
    for (Step step : steps) {
      run = step.same() && step.atom() instanceof Atom.Token token ? run + token.text().length : 0;
      longest = Math.max(longest, run);
    }
    return longest;
  }

  boolean isExact() {
    for (Step step : steps) {
      if (!step.same()) {
        return false;
      }
    }
    return true;
  }

  /** Takes the text for the match. A string's capture also takes text that its regex refuses. */
  StandIn asMatch() {
    Map<Part, Range> captures = new HashMap<>();
    for (Step step : steps) {
      if (step.atom() instanceof Atom.Wildcard wildcard
          && (step.same() || (wildcard.part() instanceof Part.Capture && !step.text().isEmpty()))) {
        captures.put(wildcard.part(), step.text());
      }
    }
    return new StandIn(range, captures, true);
  }

  /** Joins neighbouring steps that match, and neighbouring steps that do not. */
  List<Piece> pieces(Source input) {
    List<Piece> pieces = new ArrayList<>();
    int first = 0;
    for (int next = 1; next <= steps.size(); next++) {
      if (next == steps.size() || steps.get(next).same() != steps.get(first).same()) {
        pieces.add(piece(steps.subList(first, next), input));
        first = next;
      }
    }
    return pieces;
  }

  private static Piece piece(List<Step> run, Source input) {
    StringBuilder written = new StringBuilder();
    StringBuilder expected = new StringBuilder();
    boolean text = false;
    boolean values = false;
    boolean wildcards = false;
    for (Step step : run) {
      Atom atom = step.atom();
      text |= atom == null || atom instanceof Atom.Token || atom instanceof Atom.LoneOption;
      values |= atom instanceof Atom.Value;
      wildcards |=
          atom instanceof Atom.Wildcard
              || (atom instanceof Atom.LoneOption lone && lone.hasBlocks());
      if (atom != null) {
        written.append(atom.written());
        expected.append(atom instanceof Atom.Value v ? Quotes.value(v.text()) : atom.written());
      }
    }
    Verdict verdict =
        wildcards || (text && values) ? Verdict.OTHER : text ? Verdict.TEXT : Verdict.VALUE;
    return new Piece(
        run.get(0).same() ? Verdict.SAME : verdict,
        written.toString(),
        expected.toString(),
        input.text(run.get(0).text().start(), run.get(run.size() - 1).text().end()));
  }
}
