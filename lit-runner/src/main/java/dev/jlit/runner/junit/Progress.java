package dev.jlit.runner.junit;

import dev.jlit.runner.config.TestCase;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.schedule.TestEvents;
import dev.jlit.runner.support.Message;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.junit.platform.engine.EngineExecutionListener;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.reporting.ReportEntry;
import org.opentest4j.TestAbortedException;

/**
 * Tells JUnit about a batch as it runs. A folder starts with its first test and ends with its last,
 * so tests can run in any order. Like every {@link TestEvents}, it gets one call at a time.
 */
final class Progress implements TestEvents {
  private final List<TestDescriptor> tops;
  private final EngineExecutionListener listener;
  private final Map<TestFile.Key, Descriptors.ForFile> waiting = new LinkedHashMap<>();
  private final List<Descriptors.Problem> problems = new ArrayList<>();
  private final Set<TestDescriptor> started = new HashSet<>();
  private final Map<TestDescriptor, Integer> endedChildren = new HashMap<>();

  Progress(List<TestDescriptor> tops, EngineExecutionListener listener) {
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
    } else if (node instanceof Descriptors.Problem problem) {
      problems.add(problem);
    }
  }

  boolean isWaiting() {
    return !waiting.isEmpty();
  }

  boolean waitsFor(TestCase test) {
    return waiting.containsKey(TestFile.Key.of(test));
  }

  void begin() {
    tops.forEach(this::start);
    for (Descriptors.Problem problem : problems) {
      end(problem, new Outcome.Failed(problem.cause()));
    }
  }

  void publish(Message message) {
    publish(tops.get(0), message.level().name().toLowerCase(Locale.ROOT), message.text());
  }

  private void publish(TestDescriptor node, String key, String value) {
    if (!value.isBlank()) {
      listener.reportingEntryPublished(node, ReportEntry.from(key, value));
    }
  }

  @Override
  public void started(TestCase test) {
    Descriptors.ForFile node = waiting.get(TestFile.Key.of(test));
    // JUnit can only skip a test that has not started.
    if (node != null && !node.file().unsupported()) {
      start(node);
    }
  }

  @Override
  public void finished(TestCase test, TestResult result) {
    Descriptors.ForFile node = waiting.remove(TestFile.Key.of(test));
    if (node == null) {
      return;
    }
    Outcome outcome = Outcome.ofFile(result);
    if (!(outcome instanceof Outcome.Skipped)) {
      start(node);
      if (result.code() == ResultCode.XFAIL || result.code() == ResultCode.FLAKYPASS) {
        publish(node, "result", result.code().name());
      }
    }
    if (node.isContainer() && started.contains(node)) {
      outcome = endLines(node, result, outcome);
    } else if (started.contains(node)) {
      for (RunLineResult line : result.runLines()) {
        publish(node, RunLineResult.label(line.line()), line.status() + ": " + line.command());
      }
    }
    endAndCloseFolders(node, outcome);
  }

  /**
   * Gives the file's own outcome: a failure is told once, but even if its line was filtered out.
   */
  private Outcome endLines(Descriptors.ForFile file, TestResult result, Outcome whole) {
    Map<Integer, Outcome> outcomes = Outcome.ofLines(file.file(), result);
    boolean told = !(whole instanceof Outcome.Failed);
    for (TestDescriptor child : file.getChildren()) {
      Outcome outcome = outcomes.getOrDefault(((Descriptors.ForLine) child).line(), whole);
      told |= outcome instanceof Outcome.Failed;
      end(child, outcome);
    }
    return told ? new Outcome.Passed() : whole;
  }

  /** Tests that never ran are skipped, and fail the nodes at the top so that no build passes. */
  void end(String stopCause) {
    String cause = stopCause.isEmpty() ? "the configs no longer find it" : stopCause;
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
    int ended = endedChildren.merge(parent, 1, Integer::sum);
    if (ended == parent.getChildren().size() && !tops.contains(parent)) {
      endAndCloseFolders(parent, new Outcome.Passed());
    }
  }

  private void end(TestDescriptor node, Outcome outcome) {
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
