package dev.jlit.runner.explain;

import java.util.ArrayList;
import java.util.List;

/** Cuts the output of {@code diff}, in the context or the unified format, to what changed. */
final class DiffExcerpt {
  private DiffExcerpt() {}

  /** The file names, the line numbers and the changed lines, without the lines around them. */
  static List<String> of(String diff) {
    List<String> kept = new ArrayList<>();
    for (String line : Excerpts.lines(diff)) {
      if (!line.startsWith(" ") && !line.equals("***************")) {
        kept.add(line);
      }
    }
    return kept;
  }
}
