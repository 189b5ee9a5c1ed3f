package dev.jlit.runner.cli;

import dev.jlit.runner.ci.report.ReportGuard;
import dev.jlit.runner.run.ReportFormat;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.support.Message;
import dev.jlit.runner.workflow.FrontEnd;
import dev.jlit.runner.workflow.Reports;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The options with which {@code jlit diff} and {@code jlit kernels} write reports. */
final class UpgradeReports {
  private final Map<ReportFormat, Path> files = new EnumMap<>(ReportFormat.class);

  @Option(names = "--html", paramLabel = "FILE", description = "Write the answer as one page.")
  void html(Path file) {
    files.put(ReportFormat.HTML, file);
  }

  @Option(
      names = "--markdown",
      paramLabel = "FILE",
      description = "Write the answer in Markdown that fits a pull request.")
  void markdown(Path file) {
    files.put(ReportFormat.MARKDOWN, file);
  }

  boolean areWanted() {
    return !files.isEmpty();
  }

  /** Refuses, before any work is done, a file that cannot be written or must not be replaced. */
  Reports open(Host host) {
    RunOptions options = new RunOptions(Path.of("").toAbsolutePath(), host.environment());
    files.forEach(options.reporting()::report);
    Reports reports =
        new Reports(
            options,
            new FrontEnd() {
              @Override
              public void say(Message message) {
                host.say(message);
              }

              @Override
              public Optional<PrintStream> streamAt(Path file) {
                return host.streamAt(file);
              }
            });
    reports.replaced().forEach(ReportGuard::refuseAllButReports);
    return reports;
  }
}
