package dev.jlit.runner.ci.report;

import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.TestId;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.result.Timing;
import java.util.ArrayList;
import java.util.List;

/** Makes a large run out of a small real one. */
final class Copies {
  private Copies() {}

  /** The run's tests over and over, each in a folder named by the prefix and its number. */
  static RunResult of(RunResult run, int count, String prefix) {
    List<TestResult> tests = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      TestResult test = run.tests().get(i % run.tests().size());
      int copy = i / Math.max(1, run.setup().suites().get(0).cells().size());
      TestId id =
          new TestId(test.id().suite(), prefix + copy + "/" + test.id().path(), test.id().cell());
      tests.add(
          TestResult.of(id, test.source(), test.code(), test.note(), test.noteLine())
              .withAttempts(test.attempts(), 1)
              .withDiagnosis(test.diagnosis())
              .withTiming(new Timing(i * 0.001, 0.001, 1 + i % 8)));
    }
    return new RunResult(tests, run.startMillis(), count * 0.001, "", run.setup());
  }
}
