package dev.jlit.runner.ci.baseline;

import static java.util.stream.Collectors.joining;

import dev.jlit.runner.result.RunSetup;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.support.JlitException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Holds the tests of one run against a baseline, one at a time. */
public final class TestJudge {
  private final CellPairing pairing;
  private final Map<Baseline.Key, Baseline.Entry> entries = new HashMap<>();

  /** Throws {@link JlitException} if the baseline is not about these tests at all. */
  TestJudge(Baseline baseline, RunSetup setup) {
    pairing = new CellPairing(baseline, setup);
    if (baseline.tests().stream().allMatch(entry -> pairing.of(entry.suite()).isEmpty())) {
      throw new JlitException(
          "the baseline has no test of "
              + setup.suites().stream()
                  .map(suite -> "'" + suite.name() + "'")
                  .collect(joining(" or "))
              + "; is it another suite's?");
    }
    baseline.tests().forEach(entry -> entries.put(entry.key(), entry));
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
            .toList();
    if (references.isEmpty()) {
      return Optional.ofNullable(GateRules.judge(null, test));
    }
    return references.stream()
        .map(entry -> GateRules.judge(entry, test))
        .filter(Objects::nonNull)
        .min(Comparator.comparing(BaselineChange::kind));
  }
}
