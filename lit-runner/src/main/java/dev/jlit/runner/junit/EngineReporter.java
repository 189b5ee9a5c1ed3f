package dev.jlit.runner.junit;

import dev.jlit.runner.engine.schedule.TestEvents;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.suite.config.TestCase;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.platform.engine.EngineExecutionListener;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.reporting.ReportEntry;
import org.opentest4j.TestAbortedException;

/**
 * Tells JUnit about a batch as it runs. A folder starts with its first test and ends with its last,
 * so tests can run in any order. It gets one call at a time.
 */
final class EngineReporter {
  private final List<TestDescriptor> tops;
  private final EngineExecutionListener listener;
  private final Map<TestFile.Key, Descriptors.ForFile> waiting = new LinkedHashMap<>();
  private final List<Descriptors.StandIn> standIns = new ArrayList<>();
  private final Set<TestDescriptor> started = new HashSet<>();
  private final Set<TestDescriptor> ended = new HashSet<>();
  private final Map<TestDescriptor, Integer> endedChildren = new HashMap<>();

  EngineReporter(List<TestDescriptor> tops, EngineExecutionListener listener) {
    this.tops = tops;
    this.listener = listener;
    for (TestDescriptor top : tops) {
      top.accept(this::expect);
      top.getParent().ifPresent(started::add);
    }
  }

  private void expect(TestDescriptor node) {
    if (node instanceof Descriptors.ForFile file) {
      waiting.put(TestFile.Key.of(file.file().test()), file);
    } else if (node instanceof Descriptors.StandIn standIn) {
      standIns.add(standIn);
    }
  }

  boolean isWaiting() {
    return !waiting.isEmpty();
  }

  boolean waitsFor(TestCase test) {
    return waiting.containsKey(TestFile.Key.of(test));
  }

  void begin(SettingUse use) {
    tops.stream().filter(TestDescriptor::isContainer).forEach(this::start);
    for (Descriptors.StandIn standIn : standIns) {
      end(standIn, standIn.outcome(use));
    }
  }

  private void publish(TestDescriptor node, String key, String value) {
    if (!value.isBlank()) {
      listener.reportingEntryPublished(node, ReportEntry.from(key, value));
    }
  }

  TestEvents events(Outcomes outcomes) {
    return new TestEvents() {
      @Override
      public void started(TestCase test) {
        fileStarted(test);
      }

      @Override
      public void lineStarted(TestCase test, int line) {
        openLine(test, line).ifPresent(EngineReporter.this::start);
      }

      @Override
      public void lineFinished(TestCase test, RunLineResult line) {
        openLine(test, line.line())
            .filter(node -> Outcomes.passesAtOnce(node.file().file(), line))
            .ifPresent(node -> end(node, new Outcome.Passed()));
      }

      @Override
      public void finished(TestCase test, TestResult result) {
        fileFinished(test, result, outcomes);
      }
    };
  }

  /** The line's node, unless it has none or has ended. A retry runs a line again. */
  private Optional<Descriptors.ForLine> openLine(TestCase test, int line) {
    return Optional.ofNullable(waiting.get(TestFile.Key.of(test)))
        .map(file -> file.line(line))
        .filter(node -> !ended.contains(node));
  }

  private void fileStarted(TestCase test) {
    Descriptors.ForFile node = waiting.get(TestFile.Key.of(test));
    // JUnit can only skip a test that has not started.
    if (node != null && !node.file().unsupported()) {
      start(node);
    }
  }

  private void fileFinished(TestCase test, TestResult result, Outcomes outcomes) {
    Descriptors.ForFile node = waiting.remove(TestFile.Key.of(test));
    if (node == null) {
      return;
    }
    Outcome outcome = outcomes.ofFile(node.file(), result);
    if (!(outcome instanceof Outcome.Skipped)) {
      start(node);
      if (result.code() == ResultCode.XFAIL || result.code() == ResultCode.FLAKYPASS) {
        publish(node, "result", result.code().name());
      }
    }
    if (node.isContainer() && started.contains(node)) {
      outcome = endLines(node, result, outcome, outcomes);
    } else if (started.contains(node)) {
      for (RunLineResult line : result.runLines()) {
        publish(
            node,
            RunLineResult.label(line.line(), line.written()),
            line.status() + ": " + line.command());
      }
    }
    endAndCloseFolders(node, outcome);
  }

  /**
   * Gives the file's own outcome: a failure is told once, but even if its line was filtered out.
   */
  private Outcome endLines(
      Descriptors.ForFile file, TestResult result, Outcome whole, Outcomes outcomes) {
    Set<Integer> passed = new HashSet<>();
    List<Descriptors.ForLine> open = new ArrayList<>();
    for (TestDescriptor child : file.getChildren()) {
      if (ended.contains(child)) {
        passed.add(((Descriptors.ForLine) child).line());
      } else {
        open.add((Descriptors.ForLine) child);
      }
    }
    Map<Integer, Outcome> ofLines = outcomes.ofLines(file.file(), result, whole, passed);
    boolean told = !(whole instanceof Outcome.Failed);
    for (Descriptors.ForLine line : open) {
      Outcome outcome = ofLines.getOrDefault(line.line(), whole);
      told |= outcome instanceof Outcome.Failed;
      end(line, outcome);
    }
    return told ? new Outcome.Passed() : whole;
  }

  /** Tests that never ran are skipped, and fail the nodes at the top so that no build passes. */
  void end(Optional<String> stopCause) {
    String cause = stopCause.orElse("the configs no longer find it");
    Outcome outcome = new Outcome.Passed();
    if (!waiting.isEmpty()) {
      String count = waiting.size() == 1 ? "1 test" : waiting.size() + " tests";
      outcome = new Outcome.Failed(new NoVerdictException(count + " never ran: " + cause));
    }
    end(cause, outcome);
  }

  void end(String cause, Outcome ofTops) {
    for (Descriptors.ForFile file : waiting.values()) {
      endAndCloseFolders(file, new Outcome.Skipped("never ran: " + cause));
    }
    for (TestDescriptor top : tops) {
      if (top.isContainer()) {
        end(top, ofTops);
      }
    }
  }

  private void start(TestDescriptor node) {
    if (started.add(node)) {
      node.getParent().ifPresent(this::start);
      listener.executionStarted(node);
    }
  }

  private void endAndCloseFolders(TestDescriptor node, Outcome outcome) {
    end(node, outcome);
    TestDescriptor parent = node.getParent().orElseThrow();
    int count = endedChildren.merge(parent, 1, Integer::sum);
    if (count == parent.getChildren().size() && !tops.contains(parent)) {
      endAndCloseFolders(parent, new Outcome.Passed());
    }
  }

  private void end(TestDescriptor node, Outcome outcome) {
    ended.add(node);
    if (outcome instanceof Outcome.Skipped skipped && !started.contains(node)) {
      node.getParent().ifPresent(this::start);
      listener.executionSkipped(node, skipped.reason());
      return;
    }
    start(node);
    listener.executionFinished(node, resultOf(outcome));
  }

  private static TestExecutionResult resultOf(Outcome outcome) {
    if (outcome instanceof Outcome.Failed failed) {
      return TestExecutionResult.failed(failed.cause());
    }
    return outcome instanceof Outcome.Skipped skipped
        ? TestExecutionResult.aborted(new TestAbortedException(skipped.reason()))
        : TestExecutionResult.successful();
  }
}
