package dev.jlit.runner.gate;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A run, and how it compares with a baseline if one was given: all that a CI report shows. */
public record Judgement(RunRecord run, @Nullable Comparison comparison) {
  public boolean passed() {
    return comparison != null ? comparison.passed() : run.isComplete() && !run.hasFailures();
  }

  /** The verdict in one line. */
  public String headline() {
    if (comparison != null) {
      return comparison.summary();
    }
    if (!run.isComplete()) {
      return "The run is incomplete";
    }
    int failed = blockers().size();
    return failed == 0 ? "No test failed" : failed + (failed == 1 ? " test" : " tests") + " failed";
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
                    Change.Kind.REGRESSION, test.name(), test.code().name(), test, List.of()))
        .toList();
  }

  /** What a reader must know to trust the results. */
  public List<String> caveats() {
    RunRecord.Header header = run.header();
    List<String> caveats = new ArrayList<>(header.warnings());
    if (!run.isComplete()) {
      caveats.add("some tests never ran: " + header.stopCause());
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
