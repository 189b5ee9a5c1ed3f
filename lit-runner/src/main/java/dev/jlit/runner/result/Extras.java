package dev.jlit.runner.result;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a suite's own test format adds to a verdict.
 *
 * @param ownCode the suite's name for the verdict, which then counts as PASS or FAIL
 * @param metrics by their names, in order
 * @param microResults those of parts of the test, such as single benchmarks. They decide nothing,
 *     and their paths are the test's, a colon and their name
 */
public record Extras(
    @Nullable OwnCode ownCode, Map<String, Metric> metrics, List<TestResult> microResults) {
  public static final Extras NONE = new Extras(null, Map.of(), List.of());

  /** A result code that a suite has made. The label is its heading in the summary. */
  public record OwnCode(String name, String label) {}

  /** A measurement, as people read it and as JSON. */
  public record Metric(String text, String json) {}
}
