package dev.jlit.filecheck;

import java.util.List;

/**
 * A bounded part of the input as the matcher saw it, with the matches that succeeded there.
 *
 * @param lines in rising order; a jump in their numbers means that lines were left out
 * @param matches the successful matches that start on these lines, in the order of the input
 */
public record Excerpt(List<Line> lines, List<Match> matches) {

  /** Copies the lists. */
  public Excerpt {
    lines = List.copyOf(lines);
    matches = List.copyOf(matches);
  }

  /**
   * One input line, or a window of a very long one.
   *
   * @param number counted from 1
   * @param firstColumn the column of the text's first character: 1, unless the start was cut
   * @param text without its line end
   * @param cutAtEnd whether the line goes on after the text
   */
  public record Line(int number, int firstColumn, String text, boolean cutAtEnd) {}

  /**
   * A directive that was satisfied.
   *
   * @param check the directive
   * @param span the text that it matched
   */
  public record Match(Check check, Span span) {}
}
