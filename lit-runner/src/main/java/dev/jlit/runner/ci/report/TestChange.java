package dev.jlit.runner.ci.report;

import dev.jlit.runner.result.Cause;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.TestResult;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What became of a test from one cell of a matrix to another.
 *
 * @param before null if the first cell's config does not have the test
 */
record TestChange(Kind kind, @Nullable TestResult before, @Nullable TestResult after) {
  private static final Set<ResultCode> NO_VERDICT =
      Set.of(ResultCode.EXCLUDED, ResultCode.SKIPPED, ResultCode.UNSUPPORTED);

  enum Kind {
    /** It fails where it did not, if only at one more RUN line, with an XFAIL or by a timeout. */
    NEWLY_FAILING,
    FIXED,
    STILL_FAILING,
    /** One side has no verdict. */
    NOT_COMPARED,
    /** It passes under both, or fails as expected under both. */
    SAME
  }

  static TestChange of(@Nullable TestResult before, @Nullable TestResult after) {
    return new TestChange(kindOf(before, after), before, after);
  }

  private static Kind kindOf(@Nullable TestResult before, @Nullable TestResult after) {
    if (after == null || NO_VERDICT.contains(after.code())) {
      return Kind.NOT_COMPARED;
    }
    if (before == null || NO_VERDICT.contains(before.code())) {
      return after.code().isFailure() ? Kind.NEWLY_FAILING : Kind.NOT_COMPARED;
    }
    if (!after.code().isFailureOrXfail()) {
      return before.code().isFailureOrXfail() ? Kind.FIXED : Kind.SAME;
    }
    if (!before.code().isFailureOrXfail()
        || (after.code().isFailure() && after.code() != before.code())) {
      return Kind.NEWLY_FAILING;
    }
    if (!newlyFailedLines(before, after).isEmpty()) {
      return Kind.NEWLY_FAILING;
    }
    return before.code().isFailure() ? Kind.STILL_FAILING : Kind.SAME;
  }

  private static List<Integer> newlyFailedLines(TestResult before, TestResult after) {
    Set<Integer> passed =
        before.runLines().stream()
            .filter(line -> line.status() == RunLineResult.Status.PASSED)
            .map(RunLineResult::line)
            .collect(Collectors.toSet());
    return after.runLines().stream()
        .filter(line -> line.status() == RunLineResult.Status.FAILED)
        .map(RunLineResult::line)
        .filter(passed::contains)
        .toList();
  }

  /**
   * The side that tells most: for a fix the old failure, and for a gap the one that did not run.
   */
  TestResult subject() {
    boolean isOld =
        kind == Kind.FIXED
            || (kind == Kind.NOT_COMPARED && before != null && NO_VERDICT.contains(before.code()));
    return Objects.requireNonNull(isOld || after == null ? before : after);
  }

  /** Such as {@code PASS 3/3 -> FAIL 1/3}. */
  String verdicts() {
    return Matrix.label(before) + " -> " + Matrix.label(after);
  }

  /** Why the {@link #subject} failed: of several causes, one that the other side did not have. */
  Optional<Cause> cause() {
    List<Integer> fresh =
        before == null || after == null ? List.of() : newlyFailedLines(before, after);
    List<Cause> causes = subject().diagnosis().causes();
    return causes.stream()
        .filter(cause -> cause.runLines().stream().anyMatch(fresh::contains))
        .findFirst()
        .or(() -> causes.stream().findFirst());
  }

  /** Why the {@link #subject} failed or did not run, in one line. */
  Optional<String> reason() {
    return cause().map(Cause::summary).or(() -> subject().note().lines().findFirst());
  }
}
