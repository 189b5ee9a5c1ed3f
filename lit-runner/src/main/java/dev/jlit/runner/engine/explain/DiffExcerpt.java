package dev.jlit.runner.engine.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Cuts the output of {@code diff}, in the context or the unified format, to what changed. */
final class DiffExcerpt {
  private static final Pattern HEADING =
      Pattern.compile("\\*\\*\\* |--- |\\+\\+\\+ |@@ |\\d[\\d,]*[acd]\\d");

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

  /** The same without the headings, which hold file names, dates and line numbers. */
  static List<String> changedLines(String diff) {
    List<String> rows = of(diff);
    List<String> kept = new ArrayList<>();
    boolean inUnifiedHunk = false;
    for (int i = 0; i < rows.size(); i++) {
      String row = rows.get(i);
      // There, a removed line that starts with two dashes looks like a file's name.
      boolean startsFile =
          i + 2 < rows.size()
              && row.startsWith("--- ")
              && rows.get(i + 1).startsWith("+++ ")
              && rows.get(i + 2).startsWith("@@ ");
      inUnifiedHunk &= !startsFile;
      if (row.startsWith("@@ ")) {
        inUnifiedHunk = true;
      } else if (inUnifiedHunk || !HEADING.matcher(row).lookingAt()) {
        kept.add(row);
      }
    }
    return kept;
  }
}
