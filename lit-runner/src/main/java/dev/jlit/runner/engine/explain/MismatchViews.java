package dev.jlit.runner.engine.explain;

import dev.jlit.filecheck.Check;
import dev.jlit.filecheck.Excerpt;
import dev.jlit.filecheck.Failure;
import dev.jlit.filecheck.Position;
import dev.jlit.filecheck.Span;
import dev.jlit.filecheck.explain.Comparison;
import dev.jlit.filecheck.explain.Explanation;
import dev.jlit.runner.result.MismatchView;
import dev.jlit.runner.result.MismatchView.InputLine;
import dev.jlit.runner.result.MismatchView.Kind;
import dev.jlit.runner.result.MismatchView.Mark;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Puts a failed directive in the form that reports keep, with the words marked as the console's.
 */
final class MismatchViews {
  private final Map<Integer, InputLine> input = new TreeMap<>();
  private final List<Mark> marks = new ArrayList<>();

  private MismatchViews(Failure failure) {
    for (Excerpt.Line line : failure.excerpt().lines()) {
      input.put(
          line.number(),
          new InputLine(line.number(), line.firstColumn(), line.text(), line.cutAtEnd()));
    }
    marks.add(mark(Kind.SEARCHED, failure.searched(), null));
    for (Excerpt.Match match : failure.excerpt().matches()) {
      marks.add(mark(Kind.MATCHED, match.span(), directive(match.check())));
    }
    if (failure.found() != null) {
      marks.add(mark(Kind.FOUND, failure.found(), null));
    }
  }

  static MismatchView of(String file, Failure failure) {
    MismatchViews parts = new MismatchViews(failure);
    Explanation explanation = failure.explanation();
    Comparison closest = explanation == null ? null : explanation.closest();
    List<MismatchView.Piece> pieces = closest == null ? null : parts.compare(closest);
    return new MismatchView(
        file,
        directive(failure.check()),
        failure.message(),
        failure.expected(),
        List.copyOf(parts.input.values()),
        parts.marks,
        explanation == null ? null : explanation.summary(),
        pieces);
  }

  private List<MismatchView.Piece> compare(Comparison closest) {
    List<MismatchView.Piece> pieces = new ArrayList<>();
    StringBuilder actual = new StringBuilder();
    int line = closest.line();
    for (Comparison.Piece piece : closest.narrowed()) {
      boolean differs = piece.verdict() != Comparison.Verdict.SAME;
      int column = closest.column() + actual.length();
      if (differs) {
        marks.add(
            new Mark(Kind.CLOSEST, line, column, line, column + piece.actual().length(), null));
      }
      pieces.add(
          new MismatchView.Piece(
              differs ? piece.expected() : piece.written(), piece.actual(), differs));
      actual.append(piece.actual());
    }
    InputLine kept = input.get(line);
    if (kept == null
        || kept.column() > closest.column()
        || kept.column() + kept.text().length() < closest.column() + actual.length()) {
      int column = Math.max(1, closest.column() - closest.before().length());
      String text = closest.before() + actual + closest.after();
      input.put(line, new InputLine(line, column, text, closest.isCutAtEnd()));
    }
    return pieces;
  }

  private static MismatchView.Directive directive(Check check) {
    int line = check.position() == null ? 0 : check.position().line();
    return new MismatchView.Directive(line, check.name(), check.text());
  }

  private static Mark mark(Kind kind, Span span, MismatchView.@Nullable Directive directive) {
    Position start = span.start();
    return new Mark(
        kind, start.line(), start.column(), span.end().line(), span.end().column(), directive);
  }
}
