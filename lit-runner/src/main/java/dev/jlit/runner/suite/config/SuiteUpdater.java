package dev.jlit.runner.suite.config;

import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.result.TestResult;
import org.jspecify.annotations.Nullable;

/** A suite's own way of updating its failed tests: the {@code test_updaters} of a Python config. */
public interface SuiteUpdater {
  /**
   * Lets the suite rewrite the test's files.
   *
   * @return what it says of that, or null if it left the test alone
   * @throws dev.jlit.runner.support.JlitException if its code fails
   */
  @Nullable String update(TestCase test, TestResult failure, ProcessScope scope)
      throws InterruptedException;
}
