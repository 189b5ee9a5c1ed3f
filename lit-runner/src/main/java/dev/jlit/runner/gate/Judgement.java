package dev.jlit.runner.gate;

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
 */
public record Judgement(RunResult run, @Nullable BaselineComparison comparison, boolean anyRan) {
  private static final Set<ResultCode> NOT_EXECUTED =
      Set.of(ResultCode.EXCLUDED, ResultCode.SKIPPED, ResultCode.UNSUPPORTED);

  public Judgement(RunResult run, @Nullable BaselineComparison comparison) {
    this(
        run,
        comparison,
        !run.setup().partial().equals(SetupRecorder.NO_EXECUTE)
            && !NOT_EXECUTED.containsAll(run.counts().keySet()));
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
      return comparison.summary();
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
    return (tests == 1 ? "1 test failed" : tests + " tests failed")
        + (tests == failed.size() ? "" : " (" + failed.size() + " failed results)");
  }

  /** The same verdict on only the tests that failed or changed, each with all its cells. */
  public Judgement onlyNotable() {
    Set<String> names = new HashSet<>();
    run.onlyFailures().tests().forEach(test -> names.add(test.id().testName()));
    for (Change change : comparison == null ? List.<Change>of() : comparison.changes()) {
      if (change.test() != null) {
        names.add(change.test().id().testName());
      }
    }
    return new Judgement(run.onlyNamed(names), comparison, anyRan);
  }

  /** The tests that keep the run from passing: with a baseline, only the regressions. */
  public List<Change> blockers() {
    if (comparison != null) {
      return comparison.with(Change.Kind.REGRESSION);
    }
    return run.tests().stream()
        .filter(test -> test.code().isFailure())
        .map(
            test ->
                new Change(
                    Change.Kind.REGRESSION,
                    test.id().fullName(),
                    test.code().name(),
                    test,
                    List.of()))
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
