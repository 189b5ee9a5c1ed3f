package dev.jlit.runner.cli;

import dev.jlit.runner.suite.config.Substitution;
import dev.jlit.runner.suite.config.Suite;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.suite.script.Condition;
import dev.jlit.runner.suite.script.ParsedTest;
import dev.jlit.runner.suite.script.ScriptException;
import dev.jlit.runner.util.OneWord;
import dev.jlit.runner.workflow.Setting;
import dev.jlit.runner.workflow.Settings;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Describes the discovered tests instead of running them. */
final class Listings {
  private Listings() {}

  static void print(Settings settings, List<TestCase> discovered, Host host) {
    if (settings.isOn(Setting.SHOW_SUITES)) {
      printSuites(discovered, host.out());
    }
    if (settings.isOn(Setting.SHOW_TESTS)) {
      host.out().println("-- Available Tests --");
      // lit orders by the parts of the path, so a folder comes before the files that it prefixes.
      List<TestCase> tests = new ArrayList<>(discovered);
      tests.sort(
          Comparator.comparing((TestCase test) -> test.id().suite())
              .thenComparing(test -> test.listed().file().replace('/', '\0')));
      for (TestCase test : tests) {
        host.out().println("  " + test.id().fullName());
      }
    }
    if (settings.isOn(Setting.SHOW_USED_FEATURES)) {
      host.out().println(String.join(" ", usedFeatures(discovered, host)));
    }
  }

  private static void printSuites(List<TestCase> discovered, PrintStream out) {
    Map<List<Object>, List<TestCase>> bySuite = new LinkedHashMap<>();
    for (TestCase test : discovered) {
      List<Object> key = List.of(test.suite().execRoot(), test.cell());
      bySuite.computeIfAbsent(key, suite -> new ArrayList<>()).add(test);
    }
    out.println("-- Test Suites --");
    for (List<TestCase> members : bySuite.values()) {
      Suite suite = members.get(0).suite();
      String cell = members.get(0).id().cell();
      String name = suite.name() + (cell.isEmpty() ? "" : " [" + cell + "]");
      out.println("  " + name + " - " + members.size() + " tests");
      out.println("    Source Root: " + suite.sourceRoot());
      out.println("    Exec Root  : " + suite.execRoot());
      Set<String> features = new TreeSet<>(suite.config().features());
      out.println("    Available Features: " + String.join(" ", features));
      Set<String> substitutions = new TreeSet<>();
      for (Substitution substitution : suite.config().substitutions()) {
        substitutions.add(
            substitution.pattern() + " => " + OneWord.reveal(substitution.replacement()));
      }
      String heading = "    Available Substitutions: ";
      out.println(heading + String.join("\n" + " ".repeat(heading.length()), substitutions));
    }
  }

  private static Set<String> usedFeatures(List<TestCase> discovered, Host host) {
    Set<String> features = new TreeSet<>();
    for (TestCase test : discovered) {
      try {
        if (test.config().script() != null) {
          ParsedTest parsed = ParsedTest.read(test);
          features.addAll(parsed.deviceDemand().isNone() ? Set.of() : Set.of("gpu"));
          for (Condition condition : parsed.script().conditions()) {
            features.addAll(condition.names());
          }
          parsed.validScript(); // A faulty test gets a warning, but its features still count.
        }
      } catch (ScriptException e) {
        host.say("jlit: warning: " + test.source() + ": " + e.getMessage());
      }
    }
    features.remove("true");
    return features;
  }
}
