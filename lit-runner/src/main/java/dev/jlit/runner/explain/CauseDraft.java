package dev.jlit.runner.explain;

import dev.jlit.filecheck.explain.Terminal;
import dev.jlit.runner.result.Cause;
import java.util.ArrayList;
import java.util.List;

/**
 * A {@link Cause} while more RUN lines may still turn out to share it.
 *
 * @param command the first of its lines after substitution, cut if very long; or ""
 * @param details the explanation, in rows that fit a terminal
 */
record CauseDraft(
    String key,
    String summary,
    List<Integer> runLines,
    String command,
    String file,
    int line,
    List<String> details) {
  CauseDraft {
    runLines = List.copyOf(runLines);
    details = List.copyOf(details);
  }

  CauseDraft alsoAt(int runLine) {
    List<Integer> more = new ArrayList<>(runLines);
    more.add(runLine);
    return new CauseDraft(key, summary, more, command, file, line, details);
  }

  private String place() {
    return Terminal.fit(Cause.placeOf(runLines), Terminal.WIDTH);
  }

  Cause finish() {
    return new Cause(key, summary, runLines, file, line, rows());
  }

  /** The place and the command, and then the details. */
  List<String> rows() {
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
