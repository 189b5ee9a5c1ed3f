package dev.jlit.runner.junit;

import dev.jlit.runner.ci.baseline.BaselineChange;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.TestResult;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns results into outcomes.
 *
 * @param reruns gives the command that runs a file again, if there is one
 * @param changes gives how a result stands against the baseline
 */
record Outcomes(
    Function<TestFile, Optional<String>> reruns,
    Function<TestResult, Optional<BaselineChange>> changes) {
  /** For a run that the command line judges. */
  static Outcomes plain() {
    return new Outcomes(file -> Optional.empty(), result -> Optional.empty());
  }

  Outcome ofFile(TestFile file, TestResult result) {
    BaselineChange change = changes.apply(result).orElse(null);
    if (change != null && change.kind() == BaselineChange.Kind.KNOWN) {
      return new Outcome.Skipped("a known failure of the baseline, " + change.reason());
    }
    if (change != null && change.kind() == BaselineChange.Kind.REGRESSION) {
      return new Outcome.Failed(new Failures(reruns.apply(file)).of(result, change));
    }
    if (result.code().isFailure() || result.code() == ResultCode.SKIPPED) {
      // SKIPPED is a test that was killed halfway.
      return new Outcome.Failed(new Failures(reruns.apply(file)).of(result));
    }
    if (result.code() == ResultCode.UNSUPPORTED || result.code() == ResultCode.EXCLUDED) {
      return new Outcome.Skipped(result.note().isBlank() ? result.code().label() : result.note());
    }
    return new Outcome.Passed();
  }

  /**
   * Whether the line can be reported while its file runs. A failure may yet be expected or retried,
   * and the last line is kept for a fault of the whole file.
   */
  static boolean passesAtOnce(TestFile file, RunLineResult line) {
    return line.status() == RunLineResult.Status.PASSED
        && !file.runLines().isEmpty()
        && line.line() > 0
        && line.line() < file.runLines().get(file.runLines().size() - 1).place().line();
  }

  /**
   * An outcome for each RUN line that has not been {@code told} yet. One of them fails if, and only
   * if, the {@code whole} file does.
   */
  Map<Integer, Outcome> ofLines(
      TestFile file, TestResult result, Outcome whole, Set<Integer> told) {
    Map<Integer, RunLineResult> results = new HashMap<>();
    for (RunLineResult line : result.runLines()) {
      results.put(line.line(), line);
    }
    Map<Integer, Outcome> outcomes = new LinkedHashMap<>();
    for (TestFile.RunLine line : file.runLines()) {
      int number = line.place().line();
      if (!told.contains(number)) {
        outcomes.put(number, ofLine(file, results.get(number), result, whole));
      }
    }
    if (whole instanceof Outcome.Failed
        && outcomes.values().stream().noneMatch(Outcome.Failed.class::isInstance)) {
      outcomes.put(lineToBlame(outcomes, result), whole);
    }
    return outcomes;
  }

  private Outcome ofLine(
      TestFile file, @Nullable RunLineResult line, TestResult result, Outcome whole) {
    if (line == null || line.status() == RunLineResult.Status.NOT_RUN) {
      return whole instanceof Outcome.Skipped
          ? whole
          : new Outcome.Skipped("not run; the test is " + result.code());
    }
    if (line.status() == RunLineResult.Status.PASSED) {
      return new Outcome.Passed();
    }
    return whole instanceof Outcome.Failed && result.code() != ResultCode.XFAIL
        ? new Outcome.Failed(new Failures(reruns.apply(file)).of(result, line))
        : whole;
  }

  /** When no line failed: the one that the note is about, else the first not run, else the last. */
  private static int lineToBlame(Map<Integer, Outcome> outcomes, TestResult result) {
    if (outcomes.containsKey(result.noteLine())) {
      return result.noteLine();
    }
    int last = 0;
    for (Map.Entry<Integer, Outcome> line : outcomes.entrySet()) {
      last = line.getKey();
      if (line.getValue() instanceof Outcome.Skipped) {
        break;
      }
    }
    return last;
  }
}
