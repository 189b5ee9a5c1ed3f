package dev.jlit.runner.ci.baseline;

import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.RunSetup;
import dev.jlit.runner.result.TestId;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.support.JlitException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A run held against a baseline.
 *
 * @param complete whether every selected test reached a verdict
 * @param outside how many of the baseline's tests lie outside the paths of the run
 * @param tools the versions with which the entries were written, or ""
 * @param isVague whether the baseline lacks what format 2 tells
 */
public record BaselineComparison(
    List<BaselineChange> changes, boolean complete, long outside, String tools, boolean isVague) {
  private static final int KNOWN_NAMED = 3;

  /** Throws {@link JlitException} if the baseline is not about these tests at all. */
  public static BaselineComparison of(Baseline baseline, RunResult run) {
    return of(baseline, BaselineShare.WHOLE, run, Map.of());
  }

  /** The same, with each regression that ran again called steady or flaky. */
  static BaselineComparison of(
      Baseline file, BaselineShare share, RunResult run, Map<TestId, TestResult> secondRuns) {
    TestJudge judge = new TestJudge(file, share, run.setup());
    Baseline baseline = judge.baseline();
    List<BaselineChange> changes = new ArrayList<>();
    for (TestResult test : run.tests()) {
      boolean cutShort = test.code() == ResultCode.SKIPPED && !run.isComplete();
      if (test.placement().selected() && !cutShort) {
        TestResult again = secondRuns.get(test.id());
        judge
            .judge(test)
            .map(change -> again == null ? change : change.after(again, judge.judge(again)))
            .ifPresent(changes::add);
      }
    }
    SearchedTests coverage = new SearchedTests(baseline, run);
    changes.addAll(gone(baseline, judge.pairing(), coverage));
    return new BaselineComparison(
        List.copyOf(changes),
        run.isComplete(),
        baseline.tests().stream()
            .filter(coverage::isOutside)
            .map(entry -> List.of(entry.suite(), entry.path()))
            .distinct()
            .count(),
        tools(baseline, judge.pairing()),
        baseline.format() == 1 || baseline.tests().stream().anyMatch(Baseline.Entry::isVague));
  }

  private static String tools(Baseline baseline, CellPairing pairing) {
    List<Map<String, String>> used = new ArrayList<>();
    for (Baseline.Toolchain toolchain : baseline.knownToolchains()) {
      if (pairing.of(toolchain.suite()).values().stream()
          .anyMatch(pair -> pair.references().contains(toolchain.key().cell()))) {
        used.add(toolchain.tools());
      }
    }
    return RunSetup.toolVersions(used);
  }

  private static Set<BaselineChange> gone(
      Baseline baseline, CellPairing pairing, SearchedTests coverage) {
    Set<BaselineChange> gone = new LinkedHashSet<>();
    for (Baseline.Entry entry : baseline.tests()) {
      Map<String, CellPairing.Pair> pairs = pairing.of(entry.suite());
      for (String cell : pairs.isEmpty() ? Set.of("") : pairs.keySet()) {
        CellPairing.Pair pair = pairs.get(cell);
        boolean applies = pair == null || pair.references().contains(entry.key().cell());
        if (applies && GateRules.hasPasses(entry) && coverage.isGone(entry, cell)) {
          String name = new TestId(entry.suite(), entry.path(), cell).fullName();
          String reason = "was " + entry.result() + ", is gone";
          gone.add(
              new BaselineChange(
                  BaselineChange.Kind.REGRESSION, name, reason, null, List.of(), List.of()));
        }
      }
    }
    return gone;
  }

  public List<BaselineChange> with(BaselineChange.Kind kind) {
    return changes.stream().filter(change -> change.kind() == kind).toList();
  }

  /** All the known failures in one line, or "" if there are none. */
  public String knownFailures() {
    List<BaselineChange> known = with(BaselineChange.Kind.KNOWN);
    String more =
        known.size() > KNOWN_NAMED ? " and " + (known.size() - KNOWN_NAMED) + " more" : "";
    String start = BaselineChange.Kind.KNOWN.label() + " (" + known.size() + "): ";
    return known.isEmpty()
        ? ""
        : known.stream()
            .limit(KNOWN_NAMED)
            .map(BaselineChange::name)
            .collect(Collectors.joining(", ", start, more));
  }

  /** Whether the build may go in. */
  public boolean passed() {
    return complete && with(BaselineChange.Kind.REGRESSION).isEmpty();
  }

  /** Such as {@code Gate failed: 2 regressions, 1 known failure, 0 fixed}. */
  public String summary() {
    return "Gate %s: %s%s, %s, %d fixed"
        .formatted(
            passed() ? "passed" : "failed",
            complete ? "" : "the run is incomplete; ",
            count(BaselineChange.Kind.REGRESSION, "regression"),
            count(BaselineChange.Kind.KNOWN, "known failure"),
            with(BaselineChange.Kind.FIXED).size());
  }

  private String count(BaselineChange.Kind kind, String noun) {
    int count = with(kind).size();
    return count + " " + noun + (count == 1 ? "" : "s");
  }
}
