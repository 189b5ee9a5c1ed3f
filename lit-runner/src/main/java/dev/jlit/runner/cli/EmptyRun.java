package dev.jlit.runner.cli;

import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.TestResult;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;

/** Says why a run executed no test. */
final class EmptyRun {
  private static final int REASONS_SHOWN = 10;

  private EmptyRun() {}

  /** Says nothing unless that fails the run. */
  static void explain(RunResult run, Host host) {
    if (!run.isWronglyEmpty()) {
      return;
    }
    Map<String, Integer> reasons = new LinkedHashMap<>();
    for (TestResult test : run.tests()) {
      reasons.merge(test.note(), 1, Integer::sum);
    }
    host.error("no test was executed; --allow-empty-runs accepts that");
    reasons.entrySet().stream()
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .limit(REASONS_SHOWN)
        .forEach(reason -> host.say("  " + count(reason.getValue()) + ": " + reason.getKey()));
    if (reasons.size() > REASONS_SHOWN) {
      host.say("  and other reasons, which --show-unsupported lists");
    }
  }

  private static String count(int tests) {
    return tests + (tests == 1 ? " test" : " tests");
  }
}
