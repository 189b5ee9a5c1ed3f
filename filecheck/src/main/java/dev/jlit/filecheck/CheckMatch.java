package dev.jlit.filecheck;

import dev.jlit.filecheck.match.Finding;
import dev.jlit.filecheck.text.Range;
import dev.jlit.filecheck.text.Source;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Input that satisfied a directive. Long texts are cut.
 *
 * @param start its place in the input as the matcher saw it
 * @param captures the variables to which it gave a value
 */
public record CheckMatch(Position start, String text, List<Failure.Variable> captures) {
  /** How many matches of one directive are described. */
  public static final int LIMIT = 10;

  private static final int MAX_BYTES = 1000;

  /** Copies the list. */
  public CheckMatch {
    captures = List.copyOf(captures);
  }

  static List<CheckMatch> on(int line, Source checks, List<Finding> findings, Source input) {
    // A label is found twice.
    Set<CheckMatch> matches = new LinkedHashSet<>();
    for (Finding finding : findings) {
      Range match = finding.match();
      if (match != null
          && finding.outcome() == Finding.Fate.MATCHED
          && matches.size() < LIMIT
          && !finding.directive().isImplicit()
          && checks.lineOf(finding.directive().start()) == line) {
        List<Failure.Variable> captures = new ArrayList<>();
        for (Finding.Capture capture : finding.captures()) {
          captures.add(new Failure.Variable(capture.name(), text(input, capture.range())));
        }
        Position start = new Position(input.lineOf(match.start()), input.columnOf(match.start()));
        matches.add(new CheckMatch(start, text(input, match), captures));
      }
    }
    return List.copyOf(matches);
  }

  private static String text(Source input, Range range) {
    return range.end() - range.start() <= MAX_BYTES
        ? input.text(range.start(), range.end())
        : input.text(range.start(), input.characterStart(range.start() + MAX_BYTES)) + "...";
  }
}
