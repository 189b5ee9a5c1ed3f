package dev.jlit.runner.explain;

import dev.jlit.filecheck.explain.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * One reason for which a test, or some of its RUN lines, failed. No text holds a control character.
 *
 * @param key equal for failures that have the same cause, in one test or in several
 * @param summary the cause in one short line, which is true of every failure with this key
 * @param runLines the lines that failed for this reason; empty if the cause lies with none of them
 * @param command the first of those lines after substitution, cut if very long; or ""
 * @param file the file to look at: that of the failed directive, or else the test's. Absolute
 * @param line the line to look at in that file, or 0
 * @param details the explanation, in rows that fit a terminal
 */
public record Cause(
    String key,
    String summary,
    List<Integer> runLines,
    String command,
    String file,
    int line,
    List<String> details) {
  public Cause {
    runLines = List.copyOf(runLines);
    details = List.copyOf(details);
  }

  Cause alsoAt(int runLine) {
    List<Integer> more = new ArrayList<>(runLines);
    more.add(runLine);
    return new Cause(key, summary, more, command, file, line, details);
  }

  /** Such as {@code RUN at lines 4, 9, 40}, or "" if the cause lies with no RUN line. */
  public String place() {
    if (runLines.equals(List.of(0))) {
      return "preamble";
    }
    StringJoiner place =
        new StringJoiner(", ", runLines.size() == 1 ? "RUN at line " : "RUN at lines ", "");
    for (int runLine : runLines) {
      place.add(Integer.toString(runLine));
    }
    return runLines.isEmpty() ? "" : Terminal.fit(place.toString(), Terminal.WIDTH);
  }

  /** The place and the command, and then the details. */
  public List<String> rows() {
    List<String> rows = new ArrayList<>();
    if (runLines.size() == 1) {
      addCommand(place(), rows);
    } else if (!runLines.isEmpty()) {
      String subject = summary.substring(0, Math.max(0, summary.lastIndexOf(": ")));
      boolean repeats = details.get(0).startsWith(subject.isEmpty() ? summary : subject);
      rows.add(repeats ? place() : place() + ": " + summary);
      addCommand("line " + runLines.get(0), rows);
    }
    rows.addAll(details);
    return rows;
  }

  /** A long pipeline is broken before its last command. */
  private void addCommand(String label, List<String> rows) {
    String lead = label + ": ";
    int room = Terminal.WIDTH - lead.length();
    int pipe = command.length() > room ? command.lastIndexOf(" | ") : -1;
    rows.add(lead + Terminal.fit(pipe < 0 ? command : command.substring(0, pipe), room));
    if (pipe >= 0) {
      rows.add(" ".repeat(lead.length()) + Terminal.fit(command.substring(pipe + 1), room));
    }
  }
}
