package dev.jlit.filecheck.report;

import dev.jlit.filecheck.text.Range;
import dev.jlit.filecheck.text.Source;

/** Chooses how much of a line to show. */
final class LineWindow {
  /** Stands for the part of a line that is left out. */
  static final String CUT = "...";

  private static final int LONGEST_WHOLE_LINE = 64 << 10;
  private static final int BYTES_BEFORE = 256;
  private static final int BYTES_AFTER = 768;

  private LineWindow() {}

  /** The whole line or, if it is very long, the part around an offset. */
  static Range of(Source source, Range line, int focus) {
    if (line.end() - line.start() <= LONGEST_WHOLE_LINE) {
      return line;
    }
    return new Range(
        Math.max(line.start(), source.characterStart(Math.max(0, focus - BYTES_BEFORE))),
        source.characterStart(Math.min(line.end(), focus + BYTES_AFTER)));
  }
}
