package dev.jlit.runner.explain;

import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.TestResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Why a test failed.
 *
 * @param tally such as {@code 16 of 28 RUN lines passed}; "" unless lines ran after a failed one
 * @param causes in the order of their first RUN lines; empty if the test did not fail
 */
public record Diagnosis(String tally, List<Cause> causes) {
  public Diagnosis {
    causes = List.copyOf(causes);
  }

  /** Explains a result, naming the files under {@code folder} by their paths from there. */
  public static Diagnosis of(TestResult test, Path folder) {
    if (!test.code().isFailure()) {
      return new Diagnosis("", List.of());
    }
    Excerpts excerpts = new Excerpts(folder);
    List<RunLineResult> lines = test.runLines();
    Map<String, Cause> causes = new LinkedHashMap<>();
    int passed = 0;
    int notRun = 0;
    boolean wentOn = false;
    for (int i = 0; i < lines.size(); i++) {
      RunLineResult line = lines.get(i);
      wentOn |= !causes.isEmpty() && line.status() != RunLineResult.Status.NOT_RUN;
      switch (line.status()) {
        case PASSED -> passed++;
        case NOT_RUN -> notRun++;
        case FAILED -> {
          boolean last =
              i + 1 == lines.size() || lines.get(i + 1).status() == RunLineResult.Status.NOT_RUN;
          Cause cause = new FailedLine(test, line, excerpts).cause(causes.isEmpty(), last);
          causes.merge(cause.key(), cause, (first, later) -> first.alsoAt(line.line()));
        }
      }
    }
    if (causes.isEmpty()) {
      return new Diagnosis("", List.of(ofNote(test, excerpts)));
    }
    String tally = passed + " of " + lines.size() + " RUN lines passed";
    tally += notRun == 0 ? "" : ", and " + notRun + " did not run";
    return new Diagnosis(wentOn ? tally : "", new ArrayList<>(causes.values()));
  }

  private static Cause ofNote(TestResult test, Excerpts excerpts) {
    String note = test.note().isBlank() ? test.code().label() : test.note();
    List<String> rows = excerpts.paragraph(note);
    String first = note.strip().lines().findFirst().orElse("");
    String summary = excerpts.row(Excerpts.withoutPlace(first));
    // Only a note of one line is a cause; a longer one is some program's output.
    String key = note.strip().equals(first) ? summary : test.id().fullName();
    return new Cause(key, summary, List.of(), "", test.source(), test.noteLine(), rows);
  }

  /** All of it as plain text, with a newline after each row; "" if the test did not fail. */
  public String text() {
    StringJoiner text = new StringJoiner("\n");
    if (!tally.isEmpty()) {
      text.add(tally + "\n");
    }
    for (Cause cause : causes) {
      text.add(String.join("\n", cause.rows()) + "\n");
    }
    return text.toString();
  }
}
