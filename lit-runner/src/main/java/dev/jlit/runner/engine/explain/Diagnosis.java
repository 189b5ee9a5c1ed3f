package dev.jlit.runner.engine.explain;

import dev.jlit.runner.result.Cause;
import dev.jlit.runner.result.FailureAnalysis;
import dev.jlit.runner.result.TestResult;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A test's causes, worded for a reader in another folder than the run's.
 *
 * @param analysis what {@link TestResult#diagnosis} would be there
 */
public record Diagnosis(FailureAnalysis analysis) {
  /** Names the files under {@code folder} by their paths from there, if the trace is still held. */
  public static Diagnosis of(TestResult test, Path folder) {
    return new Diagnosis(
        (test.storedLog() == null ? Diagnoser.diagnose(test, folder, Map.of()) : test).diagnosis());
  }

  public String tally() {
    return analysis.tally();
  }

  public List<Cause> causes() {
    return analysis.causes();
  }

  public String text() {
    return analysis.text();
  }
}
