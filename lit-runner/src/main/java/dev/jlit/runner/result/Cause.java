package dev.jlit.runner.result;

import java.util.List;
import java.util.StringJoiner;

/**
 * One reason for which a test, or some of its RUN lines, failed. No text holds a control character.
 *
 * @param key equal for failures that have the same cause, in one test or in several
 * @param summary the cause in one short line, which is true of every failure with this key
 * @param runLines the lines that failed for this reason; empty if the cause lies with none of them
 * @param file the file to look at: that of the failed directive, or else the test's. Absolute
 * @param line the line to look at in that file, or 0
 * @param rows the whole explanation
 */
public record Cause(
    String key, String summary, List<Integer> runLines, String file, int line, List<String> rows) {
  public Cause {
    runLines = List.copyOf(runLines);
    rows = List.copyOf(rows);
  }

  /** Such as {@code RUN at lines 4, 9, 40}, or "" for no line. */
  public static String placeOf(List<Integer> runLines) {
    if (runLines.equals(List.of(0))) {
      return "the suite's command";
    }
    StringJoiner place =
        new StringJoiner(", ", runLines.size() == 1 ? "RUN at line " : "RUN at lines ", "");
    for (int runLine : runLines) {
      place.add(Integer.toString(runLine));
    }
    return runLines.isEmpty() ? "" : place.toString();
  }

  public String text() {
    return String.join("\n", rows);
  }
}
