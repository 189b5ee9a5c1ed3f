package dev.jlit.runner.cli;

import dev.jlit.runner.report.ReportGuard;
import dev.jlit.runner.run.PlannedTest;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.AtomicFile;
import dev.jlit.runner.util.FileTrees;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that write results to files. */
final class ReportFlags {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write the results as JSON.")
  @Nullable Path json;

  @Option(names = "--html", paramLabel = "FILE", description = "Write a self-contained web page.")
  @Nullable Path html;

  @Option(names = "--markdown", paramLabel = "FILE", description = "Write a summary for a CI job.")
  @Nullable Path markdown;

  @Option(names = "--github-annotations", description = "Mark each failing line for GitHub.")
  boolean annotations;

  @Option(names = "--xunit-xml-output", paramLabel = "FILE", description = "Write xunit XML.")
  @Nullable Path xunit;

  @Option(names = "--resultdb-output", paramLabel = "FILE", description = "Write ResultDB JSON.")
  @Nullable Path resultDb;

  @Option(names = "--time-trace-output", paramLabel = "FILE", description = "Write a Chrome trace.")
  @Nullable Path timeTrace;

  @Option(names = "--report-failures-only", description = "Leave all but failures out of reports.")
  boolean failuresOnly;

  @Option(
      names = "--use-unique-output-file-name",
      description = "Put a random word before each report's extension, so that none is replaced.")
  boolean uniqueNames;

  private final List<Path> files = new ArrayList<>();

  /** Refuses a report that could not be written or would cost a file, before any test runs. */
  void prepare(String configPrefix, Host host) {
    json = placeOf(json, host);
    html = placeOf(html, host);
    markdown = placeOf(markdown, host);
    xunit = placeOf(xunit, host);
    resultDb = placeOf(resultDb, host);
    timeTrace = placeOf(timeTrace, host);
    for (Path file : Arrays.asList(json, html, markdown, xunit, resultDb, timeTrace)) {
      if (file == null) {
        continue;
      }
      AtomicFile.requireWritable(file);
      if (ReportFiles.isReplaced(file, host)) {
        ReportGuard.refuseTestOrConfig(file, configPrefix);
        if (isReport(file)) {
          throw new JlitException("two reports would be written to " + file);
        }
        files.add(file);
      }
    }
  }

  private @Nullable Path placeOf(@Nullable Path named, Host host) {
    return uniqueNames && named != null && ReportFiles.isReplaced(named, host)
        ? ReportFiles.uniqueLike(named)
        : named;
  }

  /** Refuses to write a report over this file. Call it after {@link #prepare}. */
  void protect(Path file, String role) {
    if (isReport(file)) {
      throw ReportGuard.refusal(file, role);
    }
  }

  void protectTests(List<? extends PlannedTest> tests) {
    for (Path report : files) {
      ReportGuard.refuseTests(report, tests);
    }
  }

  private boolean isReport(Path file) {
    return files.stream().anyMatch(report -> FileTrees.isSame(report, file));
  }

  boolean showsPassingOutput() {
    return (json != null || resultDb != null) && !failuresOnly;
  }

  /** Whether there is a report for a {@link Gate} to write. */
  boolean isRequested() {
    return annotations
        || json != null
        || html != null
        || markdown != null
        || xunit != null
        || resultDb != null
        || timeTrace != null;
  }
}
