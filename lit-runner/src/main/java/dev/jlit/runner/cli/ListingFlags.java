package dev.jlit.runner.cli;

import dev.jlit.runner.config.Substitution;
import dev.jlit.runner.config.Suite;
import dev.jlit.runner.config.TestCase;
import dev.jlit.runner.script.Condition;
import dev.jlit.runner.script.ParsedTest;
import dev.jlit.runner.script.ScriptException;
import dev.jlit.runner.util.OneWord;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import picocli.CommandLine.Option;

/** The options that describe the discovered tests instead of running them. */
final class ListingFlags {
  @Option(names = "--show-suites", description = "List the suites, features and substitutions.")
  boolean suites;

  @Option(names = "--show-tests", description = "List the tests.")
  boolean tests;

  @Option(names = "--show-used-features", description = "List the features that tests ask about.")
  boolean usedFeatures;

  boolean isRequested() {
    return suites || tests || usedFeatures;
  }

  void print(List<TestCase> discovered, Host host) {
    if (suites) {
      printSuites(discovered, host.out());
    }
    if (tests) {
      host.out().println("-- Available Tests --");
      for (TestCase test : discovered) {
        host.out().println("  " + test.id().fullName());
      }
    }
    if (usedFeatures) {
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
