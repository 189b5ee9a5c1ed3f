package dev.jlit.runner.cli.console;

import dev.jlit.runner.result.TestResult;
import java.io.PrintStream;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** What {@code --time-tests} prints: the slowest tests, and how the times are spread. */
final class TimeHistogram {
  private static final String RULE = "-".repeat(74);
  private static final int BARS = 10;
  private static final int BAR_WIDTH = 40;

  private TimeHistogram() {}

  static void print(List<TestResult> results, int slowest, PrintStream out) {
    List<TestResult> slowestFirst =
        results.stream()
            .filter(test -> test.timing().worker() > 0)
            .sorted(Comparator.comparingDouble(test -> -test.timing().seconds()))
            .toList();
    if (slowestFirst.isEmpty()) {
      return;
    }
    out.println("Slowest Tests:\n" + RULE);
    for (TestResult test : slowestFirst.subList(0, Math.min(slowest, slowestFirst.size()))) {
      out.println(Summary.twoDecimals(test.timing().seconds()) + "s: " + test.id().fullName());
    }
    double step = Math.max(slowestFirst.get(0).timing().seconds() / BARS, 0.001);
    int[] counts = new int[BARS];
    for (TestResult test : slowestFirst) {
      counts[Math.min((int) (test.timing().seconds() / step), BARS - 1)]++;
    }
    out.println("\nTests Times:\n" + RULE);
    for (int bar = BARS - 1; bar >= 0; bar--) {
      out.printf(
          Locale.ROOT,
          "[%7.3fs,%7.3fs) :: [%-40s] :: [%d/%d]%n",
          bar * step,
          (bar + 1) * step,
          "*".repeat(BAR_WIDTH * counts[bar] / slowestFirst.size()),
          counts[bar],
          slowestFirst.size());
    }
    out.println(RULE);
  }
}
