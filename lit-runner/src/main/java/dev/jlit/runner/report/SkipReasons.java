package dev.jlit.runner.report;

import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.TestResult;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Says why the tests of a run that executed none were left out. */
public final class SkipReasons {
  private SkipReasons() {}

  /** Such as {@code 3 tests: not selected}, the most common first. */
  public static List<String> of(RunResult run) {
    Map<String, Integer> reasons = new LinkedHashMap<>();
    for (TestResult test : run.tests()) {
      reasons.merge(test.note(), 1, Integer::sum);
    }
    return reasons.entrySet().stream()
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .map(reason -> count(reason.getValue()) + ": " + reason.getKey())
        .toList();
  }

  private static String count(int tests) {
    return tests + (tests == 1 ? " test" : " tests");
  }
}
