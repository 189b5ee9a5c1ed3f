package dev.jlit.runner.ci.drift;

import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.engine.schedule.TestEvents;
import dev.jlit.runner.os.process.TemporaryFolder;
import dev.jlit.runner.result.Printed;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.toolchain.NoiseMask;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Listens to a run of tests, and feeds what their commands print to a comparison. */
public final class RunObserver implements TestEvents {
  private final ToolchainComparison comparison;
  private final NoiseMask known;
  private final Map<String, List<Path>> roots = new HashMap<>();
  private final Map<String, Integer> cellCounts = new HashMap<>();
  private final Map<TestCase, TestObserver> running = new ConcurrentHashMap<>();

  /** It expects these tests of the run. */
  public RunObserver(Session run, List<TestCase> tests) {
    comparison = new ToolchainComparison(run.discovered().stream().map(TestCase::cell).toList());
    for (TestCase test : run.discovered()) {
      List<Path> namesakes = roots.computeIfAbsent(test.id().suite(), name -> new ArrayList<>());
      if (!namesakes.contains(test.suite().sourceRoot())) {
        namesakes.add(test.suite().sourceRoot());
      }
    }
    tests.forEach(test -> cellCounts.merge(keyOf(test), 1, Integer::sum));
    NoiseMask all = NoiseMask.USUAL;
    for (String variable : TemporaryFolder.VARIABLES) {
      all = all.folder(run.options().environment().getOrDefault(variable, ""), NoiseMask.TEMPORARY);
    }
    known = all;
  }

  public ToolchainComparison comparison() {
    return comparison;
  }

  @Override
  public boolean wantsOutput() {
    return true;
  }

  @Override
  public void lineStarted(TestCase test, int line) {
    observerOf(test).begin(line);
  }

  @Override
  public void printed(TestCase test, int line, Printed printed) {
    observerOf(test).observe(line, printed);
  }

  @Override
  public void finished(TestCase test, TestResult result) {
    if (test.config().script() != null) {
      Transcript transcript = observerOf(test).finish(result);
      running.remove(test);
      comparison.add(keyOf(test), test.cell(), cellCounts.getOrDefault(keyOf(test), 1), transcript);
    }
  }

  private TestObserver observerOf(TestCase test) {
    return running.computeIfAbsent(test, fresh -> new TestObserver(fresh, known));
  }

  /** Two suites may share a name. */
  private String keyOf(TestCase test) {
    List<Path> namesakes = roots.getOrDefault(test.id().suite(), List.of());
    int index = namesakes.indexOf(test.suite().sourceRoot());
    return test.id().testName() + (index > 0 ? " #" + (index + 1) : "");
  }
}
