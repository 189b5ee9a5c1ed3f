package dev.jlit.runner.ci.baseline;

import dev.jlit.runner.result.Fingerprint;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.TestResult;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The gate's rules for one test. In doubt, a change is a regression. */
final class GateRules {
  private GateRules() {}

  /** Null if there is nothing to say. {@code before} is null for a test new to the baseline. */
  static @Nullable BaselineChange judge(Baseline.@Nullable Entry before, TestResult now) {
    ResultCode code = now.code();
    String objection = objectionTo(now);
    if (before == null && objection == null) {
      return code.isFailure() ? regression(now, "is new, and " + code) : null;
    }
    String transition = (before == null ? "" : "was " + before.result() + ", ") + "is " + code;
    if (before == null || objection != null) {
      return regression(now, transition + ", and cannot be a known failure: " + objection);
    }
    if (code.isFailure() ? code != before.result() : passed(before.result()) && !passed(code)) {
      return regression(now, transition);
    }
    if (!passed(code) && !failed(code)) {
      return hasPasses(before) ? regression(now, transition) : null;
    }
    BaselineChange worse =
        failed(before.result()) ? new FailureComparison(before, now).regression() : null;
    if (worse != null) {
      return worse;
    }
    String counts = now.passedLines() + " RUN lines pass, and " + before.passedLines() + " did";
    if (now.passedLines() < before.passedLines()) {
      return regression(now, "only " + counts);
    }
    if (failed(before.result()) && passed(code)) {
      return new BaselineChange(BaselineChange.Kind.FIXED, now, transition);
    }
    if (!code.isFailure()) {
      return null;
    }
    String reason =
        now.passedLines() > before.passedLines() ? "better: " + counts : BaselineChange.AS_BEFORE;
    return new BaselineChange(BaselineChange.Kind.KNOWN, now, reason);
  }

  /** Why no baseline can accept this result, which shows nothing about the tools; or null. */
  static @Nullable String objectionTo(TestResult test) {
    if (!failed(test.code())) {
      return null;
    }
    if (test.code() == ResultCode.FAIL && test.attempts().isEmpty() && test.noteLine() > 0) {
      return "it has a lint error";
    }
    List<RunLineResult> ran =
        test.runLines().stream()
            .filter(line -> line.status() != RunLineResult.Status.NOT_RUN)
            .toList();
    // The line that a timeout cuts short has no verdict of its own, but the timeout is the test's.
    int decided = test.code() == ResultCode.TIMEOUT ? Math.max(0, ran.size() - 1) : ran.size();
    if (test.code() == ResultCode.UNRESOLVED
        || ran.stream().limit(decided).anyMatch(line -> !line.problem().isEmpty())) {
      return "it has no verdict";
    }
    return test.diagnosis().fingerprints().values().stream()
        .map(Fingerprint::flaw)
        .filter(Objects::nonNull)
        .sorted()
        .findFirst()
        .orElse(null);
  }

  /** Whether something that worked would be lost with this test. */
  static boolean hasPasses(Baseline.Entry entry) {
    return passed(entry.result()) || entry.passedLines() > 0;
  }

  static boolean passed(ResultCode code) {
    return code == ResultCode.PASS || code == ResultCode.FLAKYPASS || code == ResultCode.FIXED;
  }

  static boolean failed(ResultCode code) {
    return code.isFailureOrXfail();
  }

  private static BaselineChange regression(TestResult test, String reason) {
    return new BaselineChange(BaselineChange.Kind.REGRESSION, test, reason);
  }
}
