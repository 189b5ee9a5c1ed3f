package dev.jlit.runner.engine.explain;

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

  CauseDraft withRows(List<String> rows) {
    List<String> more = new ArrayList<>(details);
    more.addAll(rows);
    return new CauseDraft(key, summary, runLines, command, file, line, more);
  }

  private String place(int width) {
    return Terminal.fit(Cause.placeOf(runLines), width);
  }

  Cause finish(int width) {
    return new Cause(key, summary, runLines, file, line, rows(width));
  }

  /** The place and the command, and then the details. */
  private List<String> rows(int width) {
    String place = place(width);
    List<String> rows = new ArrayList<>();
    if (runLines.size() == 1) {
      addCommand(place, width, rows);
    } else if (!runLines.isEmpty()) {
      String subject = summary.substring(0, Math.max(0, summary.lastIndexOf(": ")));
      boolean repeats = details.get(0).startsWith(subject.isEmpty() ? summary : subject);
      rows.addAll(Terminal.wrap(repeats ? place : place + ": " + summary, width));
      addCommand("line " + runLines.get(0), width, rows);
    }
    rows.addAll(details);
    return rows;
  }

  /** A long pipeline is broken before its last command. */
  private void addCommand(String label, int width, List<String> rows) {
    String lead = label + ": ";
    int room = width - lead.length();
    int pipe = command.length() > room ? command.lastIndexOf(" | ") : -1;
    rows.add(lead + Terminal.fit(pipe < 0 ? command : command.substring(0, pipe), room));
    if (pipe >= 0) {
      rows.add(" ".repeat(lead.length()) + Terminal.fit(command.substring(pipe + 1), room));
    }
  }
}
