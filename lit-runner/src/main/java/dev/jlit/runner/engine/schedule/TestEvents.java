package dev.jlit.runner.engine.schedule;

import dev.jlit.runner.result.Printed;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.suite.config.TestCase;

/** The listener of a {@link Scheduler}. Calls come from its workers, but never two at once. */
@FunctionalInterface
public interface TestEvents {
  TestEvents NONE = (test, result) -> {};

  default void started(TestCase test) {}

  default void lineStarted(TestCase test, int line) {}

  default void lineFinished(TestCase test, RunLineResult line) {}

  /** Whether to call {@link #printed}, which costs time and memory. */
  default boolean wantsOutput() {
    return false;
  }

  /** Whether a FileCheck that fails should find its causes, which may take longer than the test. */
  default boolean wantsCauses() {
    return true;
  }

  /** Unlike the other calls, several of these may come at once. */
  default void printed(TestCase test, int line, Printed printed) {}

  /** Called once for each started test. One that the run's end cut short is SKIPPED. */
  void finished(TestCase test, TestResult result);

  /** Tells these and then the others. */
  default TestEvents andThen(TestEvents others) {
    TestEvents first = this;
    return new TestEvents() {
      @Override
      public void started(TestCase test) {
        first.started(test);
        others.started(test);
      }

      @Override
      public void lineStarted(TestCase test, int line) {
        first.lineStarted(test, line);
        others.lineStarted(test, line);
      }

      @Override
      public void lineFinished(TestCase test, RunLineResult line) {
        first.lineFinished(test, line);
        others.lineFinished(test, line);
      }

      @Override
      public boolean wantsOutput() {
        return first.wantsOutput() || others.wantsOutput();
      }

      @Override
      public boolean wantsCauses() {
        return first.wantsCauses() || others.wantsCauses();
      }

      @Override
      public void printed(TestCase test, int line, Printed printed) {
        first.printed(test, line, printed);
        others.printed(test, line, printed);
      }

      @Override
      public void finished(TestCase test, TestResult result) {
        first.finished(test, result);
        others.finished(test, result);
      }
    };
  }
}
