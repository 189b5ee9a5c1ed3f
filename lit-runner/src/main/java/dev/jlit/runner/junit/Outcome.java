package dev.jlit.runner.junit;

import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.TestResult;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What JUnit is told about a file or a RUN line. */
sealed interface Outcome {
  record Passed() implements Outcome {}

  record Skipped(String reason) implements Outcome {}

  record Failed(Throwable cause) implements Outcome {}

  static Outcome ofFile(TestResult result) {
    return switch (result.code()) {
      case PASS, FLAKYPASS, FIXED, XFAIL -> new Passed();
      case UNSUPPORTED, EXCLUDED ->
          new Skipped(result.note().isBlank() ? result.code().label() : result.note());
      // SKIPPED is a test that was killed halfway.
      case FAIL, XPASS, UNRESOLVED, TIMEOUT, SKIPPED -> new Failed(Failures.of(result));
    };
  }

  /**
   * One outcome for each of the file's RUN lines. Some line fails if, and only if, the file does.
   */
  static Map<Integer, Outcome> ofLines(TestFile file, TestResult result) {
    Outcome whole = ofFile(result);
    Map<Integer, RunLineResult> results = new HashMap<>();
    for (RunLineResult line : result.runLines()) {
      results.put(line.line(), line);
    }
    Map<Integer, Outcome> outcomes = new LinkedHashMap<>();
    for (TestFile.RunLine line : file.runLines()) {
      int number = line.place().line();
      outcomes.put(number, ofLine(results.get(number), result, whole));
    }
    if (whole instanceof Failed && outcomes.values().stream().noneMatch(Failed.class::isInstance)) {
      outcomes.put(lineToBlame(outcomes, result), whole);
    }
    return outcomes;
  }

  private static Outcome ofLine(@Nullable RunLineResult line, TestResult result, Outcome whole) {
    if (line == null || line.status() == RunLineResult.Status.NOT_RUN) {
      return whole instanceof Skipped
          ? whole
          : new Skipped("not run; the test is " + result.code());
    }
    return line.status() == RunLineResult.Status.FAILED && whole instanceof Failed
        ? new Failed(Failures.of(result, line))
        : new Passed();
  }

  /** When no line failed: the one that the note is about, else the first not run, else the last. */
  private static int lineToBlame(Map<Integer, Outcome> outcomes, TestResult result) {
    if (outcomes.containsKey(result.noteLine())) {
      return result.noteLine();
    }
    int last = 0;
    for (Map.Entry<Integer, Outcome> line : outcomes.entrySet()) {
      last = line.getKey();
      if (line.getValue() instanceof Skipped) {
        break;
      }
    }
    return last;
  }
}
