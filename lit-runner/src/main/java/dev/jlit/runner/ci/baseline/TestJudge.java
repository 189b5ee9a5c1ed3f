package dev.jlit.runner.ci.baseline;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.jlit.runner.result.RunSetup;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.support.JlitException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Holds the tests of one run against a baseline, one at a time. */
public final class TestJudge {
  private final CellPairing pairing;
  private final Baseline baseline;
  private final BaselineShare share;
  private final Map<Baseline.Key, List<Baseline.Entry>> entries;

  /** Throws {@link JlitException} if the baseline is not about these tests at all. */
  TestJudge(Baseline file, BaselineShare share, RunSetup setup) {
    this.share = share;
    baseline = share.toCompare(file);
    pairing = new CellPairing(baseline, share.inOwnCells(setup));
    if (baseline.tests().stream().allMatch(entry -> pairing.of(entry.suite()).isEmpty())) {
      throw new JlitException(
          "the baseline has no test of "
              + setup.suites().stream()
                  .map(suite -> "'" + suite.name() + "'")
                  .collect(joining(" or "))
              + "; is it another suite's?");
    }
    entries = baseline.tests().stream().collect(groupingBy(Baseline.Entry::key));
  }

  /** The part of the file that the run is held to. */
  Baseline baseline() {
    return baseline;
  }

  CellPairing pairing() {
    return pairing;
  }

  /** Whether the test, or each failed test inside it, fails as the baseline says. */
  public boolean isKnown(TestResult test) {
    List<TestResult> failed =
        (test.parts().isEmpty() ? List.of(test) : test.parts())
            .stream().filter(part -> part.code().isFailure()).toList();
    return !failed.isEmpty()
        && failed.stream()
            .allMatch(
                part -> judge(part).filter(c -> c.kind() == BaselineChange.Kind.KNOWN).isPresent());
  }

  public boolean isRegression(TestResult test) {
    return judge(test)
        .filter(change -> change.kind() == BaselineChange.Kind.REGRESSION)
        .isPresent();
  }

  /** The most serious change from any of the cells that stand for the test's. */
  public Optional<BaselineChange> judge(TestResult test) {
    List<Baseline.Entry> references =
        pairing.of(test.id()).references().stream()
            .map(cell -> entries.get(new Baseline.Key(test.id().suite(), test.id().path(), cell)))
            .filter(Objects::nonNull)
            .flatMap(List::stream)
            .toList();
    if (references.isEmpty()) {
      return Optional.ofNullable(GateRules.judge(null, test));
    }
    return references.stream()
        .map(entry -> judge(entry, test))
        .filter(Objects::nonNull)
        .min(Comparator.comparing(BaselineChange::kind));
  }

  /** Another's entry can find a regression, but excuses no failure. */
  private @Nullable BaselineChange judge(Baseline.Entry entry, TestResult test) {
    BaselineChange change = GateRules.judge(entry, test);
    if (change == null || change.kind() != BaselineChange.Kind.KNOWN || !share.isAnothers(entry)) {
      return change;
    }
    return new BaselineChange(
        BaselineChange.Kind.REGRESSION,
        test,
        "is %s, which is known only for %s; write the baseline from %s to accept it"
            .formatted(test.code(), entry.owner(), share.owner()));
  }
}
