package dev.jlit.runner.engine.schedule;

import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.suite.config.TestCase;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/** A test that a scheduler was given, from then until it has a result. */
final class Submission {
  final TestCase test;
  final long number;
  final CompletableFuture<TestResult> result = new CompletableFuture<>();

  /** Whether it had to wait for its file, which another cell or another run was testing. */
  boolean waited;

  Submission(TestCase test, long number) {
    this.test = test;
    this.number = number;
  }

  /** The resource that limits how many such tests run at once; "" has no limit. */
  String group() {
    return Objects.requireNonNullElse(test.parallelismGroup(), "");
  }
}
