package dev.jlit.runner.ci.baseline;

import dev.jlit.runner.result.Cause;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.TestResult;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How one test stands against the baseline.
 *
 * @param reason a few words, such as {@code was PASS, is FAIL}
 * @param test null if it is gone
 * @param lines the RUN lines that got worse, if the test failed before too
 * @param contrasts how each failure that is no longer the known one differs from it
 */
public record BaselineChange(
    Kind kind,
    String name,
    String reason,
    @Nullable TestResult test,
    List<RunLineResult> lines,
    List<FailureDifference> contrasts) {
  static final String AS_BEFORE = "as before";

  BaselineChange(Kind kind, TestResult test, String reason) {
    this(kind, test.id().fullName(), reason, test, List.of(), List.of());
  }

  /** A regression with the word that a second run of its test earns it. It stays a regression. */
  BaselineChange after(TestResult again, Optional<BaselineChange> judged) {
    if (kind != Kind.REGRESSION) {
      return this;
    }
    String then =
        judged.isEmpty() || judged.get().kind() == Kind.FIXED
            ? "was " + again.code()
            : judged.get().kind() == Kind.KNOWN
                ? "failed as the baseline says"
                : "went wrong in another way";
    boolean isSteady =
        judged.filter(other -> other.kind() == kind && other.reason().equals(reason)).isPresent();
    String word = isSteady ? " (steady)" : " (flaky: a second, cold run " + then + ")";
    return new BaselineChange(kind, name, reason + word, test, lines, contrasts);
  }

  /** Whether a new baseline would demand more of the test. */
  boolean isGain() {
    return kind == Kind.FIXED || (kind == Kind.KNOWN && !reason.equals(AS_BEFORE));
  }

  /** The rows of the first few contrasts; equal ones are shown once. */
  public List<String> wasAndNow(int limit) {
    Map<List<String>, String> places = new LinkedHashMap<>();
    contrasts.forEach(contrast -> places.putIfAbsent(contrast.rows(), contrast.place()));
    List<String> rows = new ArrayList<>();
    for (Map.Entry<List<String>, String> shown : places.entrySet().stream().limit(limit).toList()) {
      if (contrasts.size() > 1) {
        rows.add(shown.getValue() + ":");
      }
      shown.getKey().forEach(row -> rows.add((contrasts.size() > 1 ? "  " : "") + row));
    }
    return rows;
  }

  /** Why the test failed: if only some RUN lines got worse, why they did. */
  public List<Cause> causes() {
    List<Integer> worse = lines.stream().map(RunLineResult::line).toList();
    return (test == null ? List.<Cause>of() : test.diagnosis().causes())
        .stream()
            .filter(cause -> worse.isEmpty() || !Collections.disjoint(cause.runLines(), worse))
            .toList();
  }

  /** The most serious comes first. */
  public enum Kind {
    /** It stops the gate. */
    REGRESSION("Regressions"),
    /** It fails as the baseline says. */
    KNOWN("Known failures"),
    /** It, or some RUN lines of it, failed and now pass. */
    FIXED("Fixed");

    private final String label;

    Kind(String label) {
      this.label = label;
    }

    /** The heading of a list of such changes. */
    public String label() {
      return label;
    }
  }
}
