package dev.jlit.runner.result;

import java.util.ArrayList;
import java.util.List;

/**
 * What became of a whole run.
 *
 * @param tests every discovered test in the order of their names, those not selected as EXCLUDED
 * @param startMillis when the run began, in milliseconds since 1970
 * @param stopCause why the run ended before every selected test had a verdict, or ""
 */
public record RunResult(
    List<TestResult> tests, long startMillis, double seconds, String stopCause) {
  public RunResult {
    tests = List.copyOf(tests);
  }

  /** The tests with the given verdict. */
  public List<TestResult> with(ResultCode code) {
    List<TestResult> found = new ArrayList<>();
    for (TestResult test : tests) {
      if (test.code() == code) {
        found.add(test);
      }
    }
    return found;
  }

  /** The same run without the tests that did not fail. */
  public RunResult onlyFailures() {
    List<TestResult> failures = tests.stream().filter(test -> test.code().isFailure()).toList();
    return new RunResult(failures, startMillis, seconds, stopCause);
  }

  public boolean hasFailures() {
    for (TestResult test : tests) {
      if (test.code().isFailure()) {
        return true;
      }
    }
    return false;
  }

  /** Whether every selected test reached a verdict. */
  public boolean isComplete() {
    return stopCause.isEmpty();
  }

  /** Whether every selected test ran, and none failed. */
  public boolean passed() {
    return isComplete() && !hasFailures();
  }
}
