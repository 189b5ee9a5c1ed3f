package dev.jlit.filecheck.explain;

import dev.jlit.filecheck.explain.Comparison.Piece;
import dev.jlit.filecheck.explain.Comparison.Verdict;
import dev.jlit.filecheck.text.Range;
import dev.jlit.filecheck.text.Source;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One way to lay a pattern over the input, and what its differences cost. */
record Alignment(List<Step> steps, Range range, int cost) {
  /** An atom and its text. Without an atom, the text is a token that the pattern lacks. */
  record Step(@Nullable Atom atom, Range text, boolean same) {}

  /** How much of the pattern's words and values the input has, in percent. */
  int similarity(Source input) {
    int total = 0;
    int found = 0;
    boolean wordless = true;
    for (Step step : steps) {
      wordless &= wordOf(step.atom()) == null;
    }
    for (Step step : steps) {
      Atom atom = step.atom();
      byte[] word = wordOf(atom);
      if (atom != null && (word != null || wordless)) {
        Range text = step.text();
        total += atom.weight();
        if (step.same()) {
          found += 100 * atom.weight();
        } else if (word != null && !text.isEmpty()) {
          found += atom.weight() * Words.likeness(word, input.bytes(), text.start(), text.end());
        }
      }
    }
    return total == 0 ? 0 : found / total;
  }

  private static byte @Nullable [] wordOf(@Nullable Atom atom) {
    if (atom instanceof Atom.Value value) {
      return value.text();
    }
    return atom instanceof Atom.Token token && token.isWord() ? token.text() : null;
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
      text |= atom == null || atom instanceof Atom.Token;
      values |= atom instanceof Atom.Value;
      wildcards |= atom instanceof Atom.Wildcard;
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
