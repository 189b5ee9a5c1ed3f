package dev.jlit.filecheck.match;

import dev.jlit.filecheck.syntax.Directive;
import dev.jlit.filecheck.syntax.PatternText;
import dev.jlit.filecheck.text.Ascii;
import dev.jlit.filecheck.text.EditDistance;
import dev.jlit.filecheck.text.Range;
import dev.jlit.filecheck.text.Source;
import org.jspecify.annotations.Nullable;

/** Guesses which text a pattern was meant to match, by the measure that LLVM uses. */
final class IntendedMatch {
  private static final int WINDOW_BYTES = 4096;
  private static final long MAX_WORK = 4096 * 2048;
  private static final int MAX_DISTANCE = 50;
  private static final double LINES_PER_EDIT = 100;

  private IntendedMatch() {}

  /**
   * The place near the start of the range where the rest of the line is the fewest edits away from
   * the pattern's text; null if none is close, or if the best is the start itself.
   */
  static @Nullable Range find(Directive directive, Source input, Range searched) {
    byte[] pattern = PatternText.of(directive);
    byte[] text = input.bytes();
    int window = Math.min(WINDOW_BYTES, searched.end() - searched.start());
    if ((long) window * pattern.length > MAX_WORK) {
      return null;
    }
    EditDistance distance = new EditDistance(pattern);
    int best = searched.start();
    double lowestCost = MAX_DISTANCE;
    int lines = 0;
    for (int at = searched.start(); at < searched.start() + window; at++) {
      lines += text[at] == '\n' ? 1 : 0;
      if (!Ascii.isBlank(text[at])) {
        int end = Ascii.find(text, at, at + Math.min(pattern.length, searched.end() - at), '\n');
        double cost = distance.to(text, at, end, (int) lowestCost) + lines / LINES_PER_EDIT;
        if (cost < lowestCost) {
          lowestCost = cost;
          best = at;
        }
      }
    }
    return best == searched.start() ? null : Range.at(best);
  }
}
