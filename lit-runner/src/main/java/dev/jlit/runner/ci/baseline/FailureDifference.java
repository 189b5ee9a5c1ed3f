package dev.jlit.runner.ci.baseline;

import dev.jlit.filecheck.explain.Terminal;
import dev.jlit.runner.result.Cause;
import dev.jlit.runner.result.Fingerprint;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * How a failure differs from the one that a baseline knows. What they share is left out.
 *
 * @param line that of the RUN line, or {@link Fingerprint#WHOLE_TEST}
 */
public record FailureDifference(int line, List<String> was, List<String> now) {
  private static final int FACTS_SHOWN = 3;

  /** Empty if the facts are the same, in whatever order. */
  static Optional<FailureDifference> of(int line, List<String> before, List<String> after) {
    List<String> was = new ArrayList<>(before);
    after.forEach(was::remove);
    List<String> now = new ArrayList<>(after);
    before.forEach(now::remove);
    return was.isEmpty() && now.isEmpty()
        ? Optional.empty()
        : Optional.of(new FailureDifference(line, was, now));
  }

  /** Such as {@code RUN at line 4}, or "". */
  public String place() {
    return Cause.placeOf(line == Fingerprint.WHOLE_TEST ? List.of() : List.of(line));
  }

  /** Rows that start with "was:" and "now:", without control characters. */
  public List<String> rows() {
    List<String> rows = new ArrayList<>();
    addRows("was: ", was, rows);
    addRows("now: ", now, rows);
    return rows;
  }

  private static void addRows(String label, List<String> facts, List<String> rows) {
    if (facts.isEmpty()) {
      rows.add(label + "(nothing of the kind)");
    }
    facts.stream().limit(FACTS_SHOWN).forEach(fact -> rows.add(label + Terminal.harmless(fact)));
    if (facts.size() > FACTS_SHOWN) {
      rows.add(label + "(and " + (facts.size() - FACTS_SHOWN) + " more)");
    }
  }
}
