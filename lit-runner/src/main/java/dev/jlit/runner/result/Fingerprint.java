package dev.jlit.runner.result;

import static dev.jlit.runner.util.Fields.required;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a RUN line or a test failed, in words that are the same on every run and in every checkout.
 * Baselines store them, so a change of wording turns users' known failures into regressions.
 *
 * @param facts how each command ended, its first error, and each failed directive with the words
 *     found in its place
 * @param crashed whether a program crashed
 * @param flaw why the facts cannot stand for the failure, or null if they can
 */
public record Fingerprint(List<String> facts, boolean crashed, @Nullable String flaw) {
  /** Takes the place of a line's number for a failure that lies with no RUN line. */
  public static final int WHOLE_TEST = -1;

  public Fingerprint {
    facts = List.copyOf(required(facts, "facts"));
  }
}
