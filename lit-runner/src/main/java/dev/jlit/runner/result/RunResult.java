package dev.jlit.runner.result;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What became of a whole run.
 *
 * @param tests every discovered test in the order of their names, those not selected as EXCLUDED
 * @param startMillis when the run began, in milliseconds since 1970
 * @param stopCause why the run ended before every selected test had a verdict, or ""
 * @param gate null unless the run was compared with a baseline
 */
public record RunResult(
    List<TestResult> tests,
    long startMillis,
    double seconds,
    String stopCause,
    RunSetup setup,
    @Nullable GateResult gate) {
  public RunResult {
    tests = List.copyOf(tests);
  }

  /** One that was compared with no baseline. */
  public RunResult(
      List<TestResult> tests, long startMillis, double seconds, String stopCause, RunSetup setup) {
    this(tests, startMillis, seconds, stopCause, setup, null);
  }

  public RunResult withGate(GateResult value) {
    return new RunResult(tests, startMillis, seconds, stopCause, setup, value);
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

  public RunResult withSetup(RunSetup value) {
    return new RunResult(tests, startMillis, seconds, stopCause, value, gate);
  }

  /** How many tests got each verdict that occurs. */
  public Map<ResultCode, Integer> counts() {
    Map<ResultCode, Integer> counts = new EnumMap<>(ResultCode.class);
    tests.forEach(test -> counts.merge(test.code(), 1, Integer::sum));
    return counts;
  }

  /** The same run without the tests that did not fail. It cannot be merged. */
  public RunResult onlyFailures() {
    return only(test -> test.code().isFailure());
  }

  /** The same run with only these tests, in every cell, so that a matrix has no holes. */
  public RunResult onlyNamed(Set<String> testNames) {
    return only(test -> testNames.contains(test.id().testName()));
  }

  /** The same run without the tests that are another shard's, or no shard's. */
  public RunResult onlyOwnShard() {
    RunSetup.Shard shard = setup.shard();
    return shard.count() == 1
        ? this
        : only(test -> test.placement().shard() == shard.number()).withSetup(setup);
  }

  private RunResult only(Predicate<TestResult> wanted) {
    return new RunResult(
        tests.stream().filter(wanted).toList(),
        startMillis,
        seconds,
        stopCause,
        setup.with("--report-failures-only", setup.shard()).withRequiresTests(isWronglyEmpty()));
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

  /** The {@link #stopCause}; empty if the run is complete. */
  public Optional<String> whyIncomplete() {
    return isComplete() ? Optional.empty() : Optional.of(stopCause);
  }

  /** Whether it executed no test, although it had to. One shard of several never has to. */
  public boolean isWronglyEmpty() {
    for (TestResult test : tests) {
      if (test.code() != ResultCode.UNSUPPORTED && test.code() != ResultCode.EXCLUDED) {
        return false;
      }
    }
    return setup.requiresTests() && setup.shard().count() == 1;
  }

  /**
   * Whether every selected test ran and none failed, and the run is not wrongly empty. With a
   * baseline, known failures do not count.
   */
  public boolean passed() {
    return gate != null ? gate.passed() : isComplete() && !hasFailures() && !isWronglyEmpty();
  }
}
