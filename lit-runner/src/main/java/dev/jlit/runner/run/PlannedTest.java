package dev.jlit.runner.run;

import dev.jlit.runner.config.TestCase;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.TestId;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.script.TestPaths;

/**
 * One test in one cell of the matrix.
 *
 * @param lastLine the RUN line after which it stops, or 0 to run it all
 */
public record PlannedTest(TestId id, TestCase testCase, Cell cell, int lastLine) {
  public TestPaths paths() {
    return TestPaths.of(testCase, cell.folderName());
  }

  /** A verdict that was reached without running the script. */
  TestResult verdict(ResultCode code, String note) {
    return TestResult.of(id, testCase.source().toString(), code, note, 0);
  }

  /** An UNRESOLVED verdict that names a place in the file; line 0 stands for all of it. */
  TestResult fault(int line, String message) {
    String source = testCase.source().toString();
    String note = source + (line > 0 ? ":" + line : "") + ": " + message;
    return TestResult.of(id, source, ResultCode.UNRESOLVED, note, line);
  }
}
