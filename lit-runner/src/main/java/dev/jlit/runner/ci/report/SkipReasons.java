package dev.jlit.runner.ci.report;

import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.TestResult;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Says why the tests of a run that executed none were left out. */
public final class SkipReasons {
  private static final int REASONS_SHOWN = 10;

  private SkipReasons() {}

  /** The error of a run that executed no test. {@code allowing} is the setting that accepts it. */
  public static String explainEmptyRun(RunResult run, String allowing) {
    StringBuilder text = new StringBuilder("no test was executed; " + allowing + " accepts that");
    List<String> reasons = of(run);
    reasons.stream().limit(REASONS_SHOWN).forEach(reason -> text.append("\n  ").append(reason));
    return text
        + (reasons.size() > REASONS_SHOWN
            ? "\n  and other reasons, which --show-unsupported lists"
            : "");
  }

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
