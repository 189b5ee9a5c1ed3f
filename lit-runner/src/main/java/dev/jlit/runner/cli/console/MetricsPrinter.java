package dev.jlit.runner.cli.console;

import dev.jlit.filecheck.explain.Terminal;
import dev.jlit.runner.result.TestResult;
import java.io.PrintStream;

/** Shows a test's metrics and those of its micro-results, in lit's layout. */
final class MetricsPrinter {
  private static final String STARS = "**********";

  private MetricsPrinter() {}

  static void print(TestResult test, PrintStream out) {
    if (!test.extras().metrics().isEmpty()) {
      out.println(STARS + " TEST '" + test.id().fullName() + "' RESULTS " + STARS);
      printMetrics(test, "", ": ", out);
      out.println(STARS);
    }
    for (TestResult micro : test.extras().microResults()) {
      String name = micro.id().path().substring(test.id().path().length() + 1);
      out.println("*** MICRO-TEST: " + Terminal.harmless(name));
      printMetrics(micro, "    ", ":  ", out);
    }
  }

  private static void printMetrics(TestResult test, String indent, String sign, PrintStream out) {
    test.extras()
        .metrics()
        .forEach(
            (name, metric) ->
                (indent + name + sign + metric.text() + " ")
                    .lines()
                    .forEach(line -> out.println(Terminal.harmless(line))));
  }
}
