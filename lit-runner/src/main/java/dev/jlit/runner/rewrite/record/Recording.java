package dev.jlit.runner.rewrite.record;

import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.suite.config.TestCase;
import java.util.List;

/**
 * What one test did in a recording run.
 *
 * @param result the trace of its commands. Its code is no verdict, since checks were let through
 * @param checks in the order of the RUN lines, without those under {@code not}
 * @param diffs likewise
 */
public record Recording(
    TestCase test, TestResult result, List<RecordedCheck> checks, List<RecordedDiff> diffs) {
  public Recording {
    checks = List.copyOf(checks);
    diffs = List.copyOf(diffs);
  }
}
