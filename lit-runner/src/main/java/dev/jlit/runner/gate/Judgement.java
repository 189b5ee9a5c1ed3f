package dev.jlit.runner.gate;

import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.RunSetup;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A run, and how it compares with a baseline if one was given: all that a CI report shows. */
public record Judgement(RunResult run, @Nullable BaselineComparison comparison) {
  public boolean passed() {
    return comparison != null ? comparison.passed() && !run.isWronglyEmpty() : run.passed();
  }

  /** The verdict in one line. */
  public String headline() {
    if (run.isWronglyEmpty()) {
      return "No test was executed";
    }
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
