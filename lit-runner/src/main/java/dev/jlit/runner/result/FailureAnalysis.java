package dev.jlit.runner.result;

import dev.jlit.runner.util.ReloadedMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Why a test failed.
 *
 * @param tally such as {@code 16 of 28 RUN lines passed}; "" unless lines ran after a failed one
 * @param causes in the order of their first RUN lines; empty if the test did not fail
 * @param faults for each failed RUN line of the last attempt, by its line number
 * @param fingerprints for the same lines, or else for {@link Fingerprint#WHOLE_TEST}
 */
public record FailureAnalysis(
    String tally,
    List<Cause> causes,
    Map<Integer, LineFault> faults,
    Map<Integer, Fingerprint> fingerprints) {
  public static final FailureAnalysis NONE = new FailureAnalysis("", List.of(), Map.of());

  public FailureAnalysis {
    causes = List.copyOf(causes);
    faults = Map.copyOf(faults);
    fingerprints = fingerprints instanceof ReloadedMap ? fingerprints : Map.copyOf(fingerprints);
  }

  /** One without fingerprints. */
  public FailureAnalysis(String tally, List<Cause> causes, Map<Integer, LineFault> faults) {
    this(tally, causes, faults, Map.of());
  }

  public FailureAnalysis withFingerprints(Map<Integer, Fingerprint> value) {
    return new FailureAnalysis(tally, causes, faults, value);
  }

  /** All of it as plain text, with a newline after each row; "" if the test did not fail. */
  public String text() {
    StringJoiner text = new StringJoiner("\n");
    if (!tally.isEmpty()) {
      text.add(tally + "\n");
    }
    for (Cause cause : causes) {
      text.add(cause.text() + "\n");
    }
    return text.toString();
  }
}
