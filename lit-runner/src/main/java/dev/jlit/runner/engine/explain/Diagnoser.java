package dev.jlit.runner.engine.explain;

import dev.jlit.filecheck.explain.Terminal;
import dev.jlit.runner.result.FailureAnalysis;
import dev.jlit.runner.result.LineFault;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.run.ReportFormat;
import dev.jlit.runner.run.Reporting;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.toolchain.Diagnostics;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Works out why a test failed, from the trace of its commands. */
public final class Diagnoser {
  /** The console indents explanations by this much. */
  private static final int MARGIN = 2;

  private static final int NARROWEST = 60;
  private static final int WIDEST = 300;

  private Diagnoser() {}

  /** The width of an explanation: from {@code COLUMNS}, or else from what the launcher measured. */
  private static int widthIn(Map<String, String> environment) {
    String columns = environment.getOrDefault("COLUMNS", System.getProperty("jlit.columns", ""));
    return columns.matches("[1-9]\\d{0,5}")
        ? Math.max(NARROWEST, Math.min(WIDEST, Integer.parseInt(columns) - MARGIN))
        : Terminal.WIDTH;
  }

  /**
   * Explains the result of a test that has just run, and takes its fingerprints if the run has a
   * use for them.
   */
  public static TestResult diagnose(TestResult result, TestCase test, RunOptions options) {
    if (!result.code().isFailureOrXfail()) {
      return result;
    }
    Reporting reporting = options.reporting();
    boolean isStored =
        reporting.hasBaseline() || reporting.reports().containsKey(ReportFormat.JSON);
    return diagnose(
        isStored ? fingerprint(result, new FailureMask(test, result, options)) : result,
        options.folder(),
        options.environment());
  }

  /** Explains a result, naming the files under {@code folder} by their paths from there. */
  public static TestResult diagnose(TestResult test, Path folder, Map<String, String> environment) {
    if (!test.code().isFailureOrXfail()) {
      return test;
    }
    List<TestResult> parts = new ArrayList<>();
    for (TestResult part : test.parts()) {
      parts.add(diagnose(part, folder, environment));
    }
    FailureAnalysis diagnosis = of(test, folder, widthIn(environment));
    return test.withDiagnosis(diagnosis.withFingerprints(test.diagnosis().fingerprints()))
        .withParts(parts);
  }

  private static TestResult fingerprint(TestResult test, FailureMask words) {
    if (!test.code().isFailureOrXfail()) {
      return test;
    }
    return test.withDiagnosis(FailureAnalysis.NONE.withFingerprints(Fingerprinter.of(test, words)))
        .withParts(test.parts().stream().map(part -> fingerprint(part, words)).toList());
  }

  /** The diagnosis alone. A test that was expected to fail has faults, but no causes. */
  private static FailureAnalysis of(TestResult test, Path folder, int width) {
    Map<Integer, LineFault> faults = Faults.of(test, folder.toAbsolutePath());
    if (!test.code().isFailure()) {
      return new FailureAnalysis("", List.of(), faults);
    }
    Excerpts excerpts = new Excerpts(folder, width);
    List<RunLineResult> lines = test.runLines();
    Map<String, CauseDraft> causes = new LinkedHashMap<>();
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
          CauseDraft cause = new FailedLine(test, line, excerpts).cause(last);
          causes.merge(cause.key(), cause, (first, later) -> first.alsoAt(line.line()));
        }
      }
    }
    if (causes.isEmpty()) {
      return new FailureAnalysis("", List.of(ofNote(test, excerpts).finish(width)), faults);
    }
    String tally = passed + " of " + lines.size() + " RUN lines passed";
    tally += notRun == 0 ? "" : ", and " + notRun + " did not run";
    return new FailureAnalysis(
        wentOn ? tally : "",
        causes.values().stream().map(cause -> cause.finish(width)).toList(),
        faults);
  }

  private static CauseDraft ofNote(TestResult test, Excerpts excerpts) {
    String note = test.note().isBlank() ? test.code().label() : test.note();
    List<String> rows = excerpts.paragraph(note);
    String first = note.strip().lines().findFirst().orElse("");
    String summary = excerpts.summary(Diagnostics.withoutPlace(first));
    // Only a note of one line is a cause; a longer one is some program's output.
    String key = note.strip().equals(first) ? summary : test.id().fullName();
    return new CauseDraft(key, summary, List.of(), "", test.source(), test.noteLine(), rows);
  }
}
