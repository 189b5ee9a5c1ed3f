package dev.jlit.runner.cli;

import dev.jlit.runner.util.AtomicFile;
import java.nio.file.Path;
import java.util.Map;

/** The parts of Bazel's test protocol besides the shard's number. */
final class Bazel {
  private static final String FILTER = "TESTBRIDGE_TEST_ONLY";

  private Bazel() {}

  /** Tells Bazel that sharding is understood, and takes its filter and its place for XML. */
  static void join(SelectionFlags selection, ReportFlags reports, Map<String, String> environment) {
    String status = environment.getOrDefault("TEST_SHARD_STATUS_FILE", "");
    if (!status.isEmpty()) {
      AtomicFile.append(Path.of(status), out -> {});
    }
    String xml = environment.getOrDefault("XML_OUTPUT_FILE", "");
    if (reports.xunit == null && !xml.isEmpty()) {
      reports.xunit = Path.of(xml);
    }
    String filter = environment.getOrDefault(FILTER, "");
    if (selection.filter == null && !filter.isEmpty()) {
      selection.filter = filter;
      selection.filterOrigin = FILTER;
    }
  }
}
