package dev.jlit.runner.workflow;

import dev.jlit.runner.ci.baseline.Judgement;
import dev.jlit.runner.ci.report.HtmlReport;
import dev.jlit.runner.ci.report.ReportGuard;
import dev.jlit.runner.ci.report.ReportWriter;
import dev.jlit.runner.ci.report.ResultDbReport;
import dev.jlit.runner.ci.report.TimeTraceReport;
import dev.jlit.runner.ci.report.Upgrade;
import dev.jlit.runner.ci.report.XunitReport;
import dev.jlit.runner.ci.store.ResultFile;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.run.PlannedTest;
import dev.jlit.runner.run.ReportFormat;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.AtomicFile;
import dev.jlit.runner.util.FileTrees;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;

/** The reports that a run was asked for: where each goes, and that it costs no other file. */
public final class Reports {
  private final Map<ReportFormat, Path> files = new EnumMap<>(ReportFormat.class);

  /** Those whose content a report takes the place of. */
  private final List<Path> replaced = new ArrayList<>();

  private final boolean failuresOnly;
  private final boolean uniqueNames;
  private final FrontEnd frontEnd;
  private final ReportWriter writer;

  public Reports(RunOptions options, FrontEnd frontEnd) {
    this.frontEnd = frontEnd;
    failuresOnly = options.reporting().failuresOnly();
    uniqueNames = options.reporting().uniqueNames();
    writer = new ReportWriter(options.environment(), frontEnd::announce);
    options
        .reporting()
        .reports()
        .forEach((format, named) -> files.put(format, admit(resolve(named, options), options)));
  }

  /** A path stays as the user wrote it if the run's folder is the working folder. */
  static Path resolve(Path file, RunOptions options) {
    return options.folder().equals(Path.of("").toAbsolutePath())
        ? file
        : options.folder().resolve(file);
  }

  private Path admit(Path named, RunOptions options) {
    Path file = fileFor(named);
    AtomicFile.requireWritable(file);
    if (replaces(named)) {
      ReportGuard.refuseTestOrConfig(file, options.configPrefix());
      if (isReport(file)) {
        throw new JlitException("two reports would be written to " + file);
      }
      replaced.add(file);
    }
    return named;
  }

  private boolean replaces(Path named) {
    return writer.replaces(named) && frontEnd.streamAt(named).isEmpty();
  }

  /** A unique name is new at each call, since a run may be executed again. */
  private Path fileFor(Path named) {
    return uniqueNames && replaces(named) ? uniqueLike(named) : named;
  }

  /** For {@code r.xml}, a name such as {@code r.2kq9zx1mw0c4d.xml}. */
  private static Path uniqueLike(Path file) {
    long word = ThreadLocalRandom.current().nextLong();
    return ReportWriter.withInfix(file, "." + Long.toUnsignedString(word, Character.MAX_RADIX));
  }

  /** Refuses to write a report over this file. */
  public void protect(Path file, String role) {
    if (isReport(file)) {
      throw ReportGuard.refusal(file, role);
    }
  }

  public void protectTests(List<? extends PlannedTest> tests) {
    replaced.forEach(report -> ReportGuard.refuseTests(report, tests));
  }

  /** The files whose content a report takes the place of. */
  public List<Path> replaced() {
    return List.copyOf(replaced);
  }

  private boolean isReport(Path file) {
    return replaced.stream().anyMatch(report -> FileTrees.isSame(report, file));
  }

  /** Writes those that need no baseline, and returns what went wrong. */
  List<String> writeResults(RunResult run) {
    RunResult all = failuresOnly ? run.onlyFailures() : run;
    RunResult own = all.onlyOwnShard();
    List<String> faults = new ArrayList<>();
    write(ReportFormat.JSON, file -> out -> ResultFile.write(all, out), faults);
    write(ReportFormat.XUNIT, file -> out -> XunitReport.write(own, out), faults);
    write(ReportFormat.RESULT_DB, file -> out -> ResultDbReport.write(own, out), faults);
    write(ReportFormat.TIME_TRACE, file -> out -> TimeTraceReport.write(own, out), faults);
    return faults;
  }

  /** Writes those that show the gate's verdict, and returns what went wrong. */
  List<String> writeVerdict(Judgement whole) {
    Judgement shown = failuresOnly ? whole.onlyNotable() : whole;
    List<String> faults = new ArrayList<>();
    write(ReportFormat.HTML, file -> out -> HtmlReport.write(shown, out), faults);
    write(ReportFormat.MARKDOWN, file -> writer.markdown(file, shown), faults);
    return faults;
  }

  /** Writes the answer of {@code jlit diff} or {@code jlit kernels}, or throws what went wrong. */
  public void writeUpgrades(List<Upgrade> upgrades) {
    List<String> faults = new ArrayList<>();
    write(ReportFormat.HTML, file -> out -> HtmlReport.write(upgrades, out), faults);
    write(ReportFormat.MARKDOWN, file -> writer.markdown(file, upgrades), faults);
    if (!faults.isEmpty()) {
      throw new JlitException(String.join("; ", faults));
    }
  }

  private void write(
      ReportFormat format, Function<Path, AtomicFile.Text> report, List<String> faults) {
    Path named = files.get(format);
    if (named == null) {
      return;
    }
    Path file = fileFor(named);
    try {
      // Opened anew, a log would have a second position, and later lines would overwrite the
      // report.
      Optional<PrintStream> stream = frontEnd.streamAt(file);
      if (stream.isEmpty()) {
        frontEnd.write(file, report.apply(file), writer);
      } else {
        report.apply(file).encodeTo(stream.get());
        if (stream.get().checkError()) {
          faults.add("cannot write " + file + ": it is full or closed");
        }
      }
    } catch (IOException | JlitException e) {
      faults.add(String.valueOf(e.getMessage()));
    }
  }
}
