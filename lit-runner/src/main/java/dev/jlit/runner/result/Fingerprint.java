package dev.jlit.runner.result;

import static dev.jlit.runner.util.Fields.required;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a RUN line or a test failed, in a form that is the same in every checkout. A run takes
 * fingerprints if it has a baseline or writes a result file.
 *
 * @param facts the sentences by which a baseline of format 2 knows it, which tell less
 * @param crashed whether a program crashed
 * @param flaw why the facts cannot stand for the failure, or null if they can
 * @param failure what a baseline of format 3 knows it by; null in a result file of 0.2.0
 */
public record Fingerprint(
    List<String> facts, boolean crashed, @Nullable String flaw, @Nullable FailureFacts failure) {
  /** Takes the place of a line's number for a failure that lies with no RUN line. */
  public static final int WHOLE_TEST = -1;

  public Fingerprint {
    facts = List.copyOf(required(facts, "facts"));
  }

  public Fingerprint withFailure(FailureFacts value) {
    return new Fingerprint(facts, crashed, flaw, value);
  }
}
