package dev.jlit.runner.cli;

import dev.jlit.runner.report.JsonReport;
import dev.jlit.runner.report.Report;
import dev.jlit.runner.report.ResultDbReport;
import dev.jlit.runner.report.TimeTraceReport;
import dev.jlit.runner.report.XunitReport;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.support.AtomicFile;
import dev.jlit.runner.support.JlitException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that write results to files. */
final class ReportFlags {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write the results as JSON.")
  @Nullable Path json;

  @Option(names = "--xunit-xml-output", paramLabel = "FILE", description = "Write xunit XML.")
  @Nullable Path xunit;

  @Option(names = "--resultdb-output", paramLabel = "FILE", description = "Write ResultDB JSON.")
  @Nullable Path resultDb;

  @Option(names = "--time-trace-output", paramLabel = "FILE", description = "Write a Chrome trace.")
  @Nullable Path timeTrace;

  @Option(names = "--report-failures-only", description = "Leave all but failures out of reports.")
  boolean failuresOnly;

  private final Map<Path, Report> reports = new LinkedHashMap<>();

  /** Refuses a report that could not be written, before any test runs. */
  void prepare() {
    if (json != null) {
      add(json, new JsonReport());
    }
    if (xunit != null) {
      add(xunit, new XunitReport());
    }
    if (resultDb != null) {
      add(resultDb, new ResultDbReport());
    }
    if (timeTrace != null) {
      add(timeTrace, new TimeTraceReport());
    }
  }

  private void add(Path file, Report report) {
    AtomicFile.requireWritable(file);
    if (reports.put(file.toAbsolutePath().normalize(), report) != null) {
      throw new JlitException("two reports would be written to " + file);
    }
  }

  boolean showsPassingOutput() {
    return (json != null || resultDb != null) && !failuresOnly;
  }

  /** Writes every report that can be written, and says whether all could. */
  boolean write(RunResult run, Host host) {
    RunResult reported = failuresOnly ? run.onlyFailures() : run;
    boolean written = true;
    host.out().flush();
    for (Map.Entry<Path, Report> report : reports.entrySet()) {
      try {
        AtomicFile.write(report.getKey(), out -> report.getValue().write(reported, out));
      } catch (JlitException e) {
        host.error(String.valueOf(e.getMessage()));
        written = false;
      }
    }
    return written;
  }
}
