package dev.jlit.runner.cli.console;

import dev.jlit.runner.result.Cause;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.TestResult;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The lists and counts that end a run. */
public final class Summary {
  private static final int MAX_CAUSES = 10;

  private final Display display;
  private final Focus focus;
  private final PrintStream out;

  public Summary(Display display, Focus focus, PrintStream out) {
    this.focus = focus;
    this.display = display;
    this.out = out;
  }

  public void print(RunResult run) {
    if (display.timeTests()) {
      TimeHistogram.print(run.tests(), out);
    }
    Map<ResultCode, Integer> counts = new EnumMap<>(ResultCode.class);
    for (ResultCode code : ResultCode.values()) {
      List<TestResult> tests = run.with(code);
      if (tests.isEmpty()) {
        continue;
      }
      if (code.isFailure() || display.listed().contains(code)) {
        printList(code, tests);
      }
      if (code.isFailure() || code == ResultCode.SKIPPED || !display.terse()) {
        counts.put(code, tests.size());
      }
    }
    if (display.explains() && run.hasFailures()) {
      printSharedCauses(run);
    }
    if (!display.terse()) {
      out.println("\nTesting Time: " + twoDecimals(run.seconds()) + "s");
    }
    out.println("\nTotal Discovered Tests: " + run.tests().size());
    printCounts(counts, run.tests().size());
  }

  private void printList(ResultCode code, List<TestResult> all) {
    List<TestResult> tests = new ArrayList<>();
    for (TestResult test : all) {
      if (!code.isFailure() || focus.shows(test)) {
        tests.add(test);
      }
    }
    if (tests.isEmpty()) {
      return;
    }
    out.println(ConsoleListener.STARS);
    out.println(display.paint(code.label() + " Tests (" + tests.size() + "):", code));
    for (TestResult test : tests) {
      String name = test.id().fullName();
      if (display.relativePaths()) {
        Path relative = Path.of("").toAbsolutePath().relativize(Path.of(test.source()));
        name = relative + name.substring(test.id().testName().length());
      }
      boolean hasReason = code == ResultCode.UNSUPPORTED && display.explains();
      out.println("  " + name + (hasReason ? " (" + test.note() + ")" : ""));
    }
    out.println();
  }

  /** Lists the causes that more than one test has, the commonest first. */
  private void printSharedCauses(RunResult run) {
    Map<String, List<Cause>> byKey = new LinkedHashMap<>();
    for (TestResult test : run.tests()) {
      for (Cause cause : focus.isKnown(test) ? List.<Cause>of() : test.diagnosis().causes()) {
        byKey.computeIfAbsent(cause.key(), key -> new ArrayList<>()).add(cause);
      }
    }
    List<List<Cause>> shared = new ArrayList<>(byKey.values());
    shared.removeIf(causes -> causes.size() < 2);
    shared.sort(Comparator.comparingInt(causes -> -causes.size()));
    if (!shared.isEmpty()) {
      out.println("Shared Causes (" + shared.size() + "):");
      for (List<Cause> causes : shared.subList(0, Math.min(MAX_CAUSES, shared.size()))) {
        out.println("  " + causes.size() + " tests: " + causes.get(0).summary());
      }
    }
  }

  private void printCounts(Map<ResultCode, Integer> counts, int total) {
    int labelWidth = 0;
    int countWidth = 0;
    for (Map.Entry<ResultCode, Integer> count : counts.entrySet()) {
      labelWidth = Math.max(labelWidth, count.getKey().label().length());
      countWidth = Math.max(countWidth, count.getValue().toString().length());
    }
    for (Map.Entry<ResultCode, Integer> count : counts.entrySet()) {
      String label = count.getKey().label();
      String number = count.getValue().toString();
      out.println(
          "  "
              + display.paint(label, count.getKey())
              + " ".repeat(labelWidth - label.length())
              + ": "
              + " ".repeat(countWidth - number.length())
              + number
              + " ("
              + twoDecimals(100.0 * count.getValue() / total)
              + "%)");
    }
  }

  /** Every run ends with this, and a first {@code String.format} takes milliseconds. */
  static String twoDecimals(double value) {
    long hundredths = Math.round(value * 100);
    return hundredths / 100 + (hundredths % 100 < 10 ? ".0" : ".") + hundredths % 100;
  }
}
