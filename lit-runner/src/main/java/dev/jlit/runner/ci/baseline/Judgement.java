package dev.jlit.runner.ci.baseline;

import dev.jlit.runner.ci.store.SetupRecorder;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.RunSetup;
import dev.jlit.runner.result.TestId;
import dev.jlit.runner.result.TestResult;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A run, and how it compares with a baseline if one was given: all that a CI report shows.
 *
 * @param anyRan whether some test was executed. A run of nothing may pass, but is never shown green
 * @param leftOut what kept tests from being judged, such as {@code --filter a left out 3 tests}
 * @param advice what to do about the baseline, a line for each thing
 */
public record Judgement(
    RunResult run,
    @Nullable BaselineComparison comparison,
    boolean anyRan,
    List<String> leftOut,
    List<String> advice) {
  static final Set<ResultCode> NOT_EXECUTED =
      Set.of(ResultCode.EXCLUDED, ResultCode.SKIPPED, ResultCode.UNSUPPORTED);

  public Judgement(RunResult run, @Nullable BaselineComparison comparison) {
    this(
        run,
        comparison,
        !run.setup().partial().equals(SetupRecorder.NO_EXECUTE)
            && !NOT_EXECUTED.containsAll(run.counts().keySet()),
        leftOut(run, comparison),
        List.of());
  }

  private static List<String> leftOut(RunResult run, @Nullable BaselineComparison comparison) {
    List<String> leftOut = new ArrayList<>();
    RunSetup.Shard shard = run.setup().shard();
    List<String> filters = run.setup().filters().options();
    long excluded = run.with(ResultCode.EXCLUDED).size();
    long ofOthers =
        run.tests().stream()
            .filter(
                test -> test.placement().shard() != 0 && test.placement().shard() != shard.number())
            .count();
    if (!filters.isEmpty() || excluded > ofOthers) {
      String names = filters.isEmpty() ? "the selection" : String.join(" and ", filters);
      leftOut.add(names + " left out " + tests(excluded - ofOthers));
    }
    if (shard.count() > 1) {
      leftOut.add(
          "shard " + shard.number() + " of " + shard.count() + " left out " + tests(ofOthers));
    }
    if (comparison != null && comparison.outside() > 0) {
      leftOut.add("the paths left out " + tests(comparison.outside()) + " of the baseline");
    }
    return leftOut;
  }

  private static String tests(long count) {
    return count + (count == 1 ? " test" : " tests");
  }

  Judgement withAdvice(List<String> lines) {
    return new Judgement(run, comparison, anyRan, leftOut, List.copyOf(lines));
  }

  /** Such as {@code Tools: clang 22.1.8 (the baseline has clang 19.1.7)}, or "" without any. */
  public String tools() {
    String now = run.setup().toolVersions();
    String was = comparison == null ? "" : comparison.tools();
    String change = was.isEmpty() || was.equals(now) ? "" : " (the baseline has " + was + ")";
    return now.isEmpty() ? "" : "Tools: " + now + change;
  }

  public boolean passed() {
    return comparison != null ? comparison.passed() && !run.isWronglyEmpty() : run.passed();
  }

  /** The verdict in one line. */
  public String headline() {
    if (!anyRan && run.isComplete() && blockers().isEmpty()) {
      return "No test was executed";
    }
    if (comparison != null) {
      return comparison.summary() + (leftOut.isEmpty() ? "" : "; " + String.join("; ", leftOut));
    }
    if (!run.isComplete()) {
      return "The run is incomplete" + (run.hasFailures() ? ", and " + failures() : "");
    }
    return run.hasFailures() ? failures() : "No test failed";
  }

  /** A test of a matrix has a result in each cell, and counts once however many of them fail. */
  private String failures() {
    List<TestId> failed = run.onlyFailures().tests().stream().map(TestResult::id).toList();
    long inCells = failed.stream().filter(id -> !id.cell().isEmpty()).count();
    long rows =
        failed.stream().filter(id -> !id.cell().isEmpty()).map(TestId::testName).distinct().count();
    long tests = failed.size() - inCells + rows;
    return tests(tests)
        + " failed"
        + (tests == failed.size() ? "" : " (" + failed.size() + " failed results)");
  }

  /** The same verdict on only the tests that failed or changed, each with all its cells. */
  public Judgement onlyNotable() {
    Set<String> names = new HashSet<>();
    run.onlyFailures().tests().forEach(test -> names.add(test.id().testName()));
    // In a matrix, an expected failure may be what an upgrade broke.
    run.with(ResultCode.XFAIL).stream()
        .filter(test -> !test.id().cell().isEmpty())
        .forEach(test -> names.add(test.id().testName()));
    for (BaselineChange change :
        comparison == null ? List.<BaselineChange>of() : comparison.changes()) {
      if (change.test() != null) {
        names.add(change.test().id().testName());
      }
    }
    return new Judgement(run.onlyNamed(names), comparison, anyRan, leftOut, advice);
  }

  /** The tests that keep the run from passing: with a baseline, only the regressions. */
  public List<BaselineChange> blockers() {
    if (comparison != null) {
      return comparison.with(BaselineChange.Kind.REGRESSION);
    }
    return run.tests().stream()
        .filter(test -> test.code().isFailure())
        .map(test -> new BaselineChange(BaselineChange.Kind.REGRESSION, test, test.code().name()))
        .toList();
  }

  /** What a reader must know to trust the results. */
  public List<String> caveats() {
    RunSetup header = run.setup();
    List<String> caveats = new ArrayList<>(header.warnings());
    if (!run.isComplete()) {
      caveats.add("some tests never ran: " + run.stopCause());
    }
    if (!header.partial().isEmpty()) {
      caveats.add("these results are partial, because of " + header.partial());
    }
    if (header.shard().count() > 1) {
      caveats.add(
          "this is only shard " + header.shard().number() + " of " + header.shard().count());
    }
    return caveats;
  }
}
