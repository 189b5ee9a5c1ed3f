package dev.jlit.runner.ci.baseline;

import dev.jlit.filecheck.explain.Terminal;
import dev.jlit.runner.result.Cause;
import dev.jlit.runner.result.Fact;
import dev.jlit.runner.result.FailureFacts;
import dev.jlit.runner.result.Fingerprint;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * How a failure differs from the one that a baseline knows. What they share is left out.
 *
 * @param line that of the RUN line, or {@link Fingerprint#WHOLE_TEST}
 */
public record FailureDifference(int line, List<String> was, List<String> now) {
  private static final int FACTS_SHOWN = 3;

  /**
   * Empty if the facts are the known ones, in whatever order, but for words that are known to vary.
   */
  static Optional<FailureDifference> of(int line, FailureFacts known, FailureFacts after) {
    List<Fact> now = new ArrayList<>(after.facts());
    now.replaceAll(fact -> fact.withVarying(null));
    List<Fact> was = new ArrayList<>(known.facts());
    was.removeIf(now::remove);
    was.removeIf(
        template ->
            now.stream()
                .filter(fact -> VaryingFacts.matches(template, fact))
                .findFirst()
                .map(now::remove)
                .orElse(false));
    FailureFacts lost = known.withFacts(was);
    FailureFacts gained = after.withFacts(now);
    FailureFacts.Rest rest = gained.listingOnly(fact -> false).rest();
    if (was.isEmpty() && Objects.equals(rest, known.rest())) {
      return Optional.empty();
    }
    // The baseline's checksum stands for the last facts, so only those before them can be shown.
    int unlisted =
        (known.rest() == null ? 0 : known.rest().count())
            - (after.rest() == null ? 0 : after.rest().count());
    List<Fact> first = now.subList(0, Math.max(0, Math.min(now.size(), now.size() - unlisted)));
    return Optional.of(
        new FailureDifference(
            line, FactWording.of(lost), FactWording.of(gained.listingOnly(first::contains))));
  }

  /** The same for the sentences of format 2. */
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
