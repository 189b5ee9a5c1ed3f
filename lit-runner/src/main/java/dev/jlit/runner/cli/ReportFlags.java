package dev.jlit.runner.cli;

import dev.jlit.runner.report.ResultDbReport;
import dev.jlit.runner.report.TimeTraceReport;
import dev.jlit.runner.report.XunitReport;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.AtomicFile;
import dev.jlit.runner.util.IoErrors;
import java.io.IOException;
import java.nio.file.Files;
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

  private final List<Path> files = new ArrayList<>();

  /** Refuses a report that could not be written, before any test runs. */
  void prepare() {
    for (Path file : Arrays.asList(json, html, markdown, xunit, resultDb, timeTrace)) {
      if (file != null) {
        AtomicFile.requireWritable(file);
        if (isReport(file)) {
          throw new JlitException("two reports would be written to " + file);
        }
        files.add(file);
      }
    }
  }

  /** Refuses to write a report over this file. Call it after {@link #prepare}. */
  void protect(Path file, String role) {
    if (isReport(file)) {
      throw new JlitException("a report would overwrite " + file + ", which is " + role);
    }
  }

  private boolean isReport(Path file) {
    return files.stream().anyMatch(report -> isSame(report, file));
  }

  static boolean isSame(Path one, Path other) {
    try {
      return (Files.isRegularFile(one) && Files.exists(other))
          ? Files.isSameFile(one, other)
          : one.toAbsolutePath().normalize().equals(other.toAbsolutePath().normalize());
    } catch (IOException e) {
      throw new JlitException("cannot read " + one + ": " + IoErrors.describe(e), e);
    }
  }

  boolean showsPassingOutput() {
    return (json != null || resultDb != null) && !failuresOnly;
  }

  /** Whether some report needs a {@link Gate} to write it. */
  boolean needsGate() {
    return json != null || html != null || markdown != null || annotations;
  }

  /** Writes the reports that need no {@link Gate}, and says whether all could be written. */
  boolean write(RunResult run, Host host) {
    if (xunit == null && resultDb == null && timeTrace == null) {
      return true;
    }
    RunResult reported = failuresOnly ? run.onlyFailures() : run;
    boolean written = write(xunit, out -> XunitReport.write(reported, out), host);
    written &= write(resultDb, out -> ResultDbReport.write(reported, out), host);
    written &= write(timeTrace, out -> TimeTraceReport.write(reported, out), host);
    return written;
  }

  /** Writes the file, if one is named, and says whether all went well. */
  static boolean write(@Nullable Path file, AtomicFile.Text text, Host host) {
    if (file == null) {
      return true;
    }
    host.out().flush();
    try {
      AtomicFile.write(file, text);
      return true;
    } catch (JlitException e) {
      host.error(String.valueOf(e.getMessage()));
      return false;
    }
  }
}
