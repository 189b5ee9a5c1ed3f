package dev.jlit.runner.cli.console;

import dev.jlit.runner.result.Cause;
import dev.jlit.runner.result.Extras;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.TestResult;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The lists and counts that end a run. */
public final class Summary {
  private static final int MAX_CAUSES = 10;

  private final Display display;
  private final ResultFilter filter;
  private final PrintStream out;

  public Summary(Display display, ResultFilter filter, PrintStream out) {
    this.filter = filter;
    this.display = display;
    this.out = out;
  }

  public void print(RunResult run) {
    if (display.slowest() > 0) {
      TimeHistogram.print(run.tests(), display.slowest(), out);
    }
    List<Heading> counted = new ArrayList<>();
    for (Heading group : groupsOf(run)) {
      ResultCode code = group.code();
      if (code.isFailure() || display.listed().contains(code)) {
        printList(code, group.label(), group.tests());
      }
      if (code.isFailure() || code == ResultCode.SKIPPED || !display.terse()) {
        counted.add(group);
      }
    }
    if (display.explains() && run.hasFailures()) {
      printSharedCauses(run);
    }
    printLackOfGpus(run);
    if (!display.terse()) {
      out.println("\nTesting Time: " + twoDecimals(run.seconds()) + "s");
    }
    out.println("\nTotal Discovered Tests: " + run.tests().size());
    printCounts(counted, run.tests().size());
  }

  /** The tests under one heading. */
  private record Heading(ResultCode code, String label, List<TestResult> tests) {}

  /** A suite's own code follows the one that it counts as. */
  private static List<Heading> groupsOf(RunResult run) {
    List<Heading> groups = new ArrayList<>();
    for (ResultCode code : ResultCode.values()) {
      Map<String, Heading> byLabel = new LinkedHashMap<>();
      byLabel.put(code.label(), new Heading(code, code.label(), new ArrayList<>()));
      for (TestResult test : run.with(code)) {
        Extras.OwnCode own = test.extras().ownCode();
        String label = own == null ? code.label() : own.label();
        Heading group = byLabel.get(label);
        if (group == null) {
          group = new Heading(code, label, new ArrayList<>());
          byLabel.put(label, group);
        }
        group.tests().add(test);
      }
      for (Heading group : byLabel.values()) {
        if (!group.tests().isEmpty()) {
          groups.add(group);
        }
      }
    }
    return groups;
  }

  private void printList(ResultCode code, String label, List<TestResult> all) {
    List<TestResult> tests =
        all.stream().filter(test -> !code.isFailure() || filter.shows(test)).toList();
    if (tests.isEmpty()) {
      return;
    }
    out.println(ConsoleListener.STARS);
    out.println(display.paint(label + " Tests (" + tests.size() + "):", code));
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

  /** Lists the causes that several tests have, the commonest first. A test's cells count once. */
  private void printSharedCauses(RunResult run) {
    Map<String, SharedCause> byKey = new LinkedHashMap<>();
    for (TestResult test : run.tests()) {
      for (Cause cause : filter.isKnown(test) ? List.<Cause>of() : test.diagnosis().causes()) {
        byKey
            .computeIfAbsent(cause.key(), key -> new SharedCause(cause.summary(), new HashSet<>()))
            .tests()
            .add(List.of(test.id().testName(), test.source()));
      }
    }
    List<SharedCause> shared = new ArrayList<>(byKey.values());
    shared.removeIf(cause -> cause.tests().size() < 2);
    shared.sort(Comparator.comparingInt(cause -> -cause.tests().size()));
    if (!shared.isEmpty()) {
      out.println("Shared Causes (" + shared.size() + "):");
      for (SharedCause cause : shared.subList(0, Math.min(MAX_CAUSES, shared.size()))) {
        out.println("  " + cause.tests().size() + " tests: " + cause.summary());
      }
    }
  }

  private record SharedCause(String summary, Set<List<String>> tests) {}

  /** A green run must not hide that its GPU tests never ran. */
  private void printLackOfGpus(RunResult run) {
    Map<String, Integer> counts = new LinkedHashMap<>();
    for (TestResult test : run.tests()) {
      if (test.gpuSearch() != null) {
        counts.merge(test.gpuSearch(), 1, Integer::sum);
      }
    }
    for (Map.Entry<String, Integer> found : counts.entrySet()) {
      String tests = found.getValue() == 1 ? "1 test is" : found.getValue() + " tests are";
      String text = tests + " unsupported for lack of a suitable GPU (" + found.getKey() + ")";
      out.println("\n" + display.paint(text, ResultCode.UNSUPPORTED));
    }
  }

  private void printCounts(List<Heading> groups, int total) {
    int labelWidth = 0;
    int countWidth = 0;
    for (Heading group : groups) {
      labelWidth = Math.max(labelWidth, group.label().length());
      countWidth = Math.max(countWidth, Integer.toString(group.tests().size()).length());
    }
    for (Heading group : groups) {
      String label = group.label();
      String number = Integer.toString(group.tests().size());
      out.println(
          "  "
              + display.paint(label, group.code())
              + " ".repeat(labelWidth - label.length())
              + ": "
              + " ".repeat(countWidth - number.length())
              + number
              + " ("
              + twoDecimals(100.0 * group.tests().size() / total)
              + "%)");
    }
  }

  /** Every run ends with this, and a first {@code String.format} takes milliseconds. */
  static String twoDecimals(double value) {
    long hundredths = Math.round(value * 100);
    return hundredths / 100 + (hundredths % 100 < 10 ? ".0" : ".") + hundredths % 100;
  }
}
