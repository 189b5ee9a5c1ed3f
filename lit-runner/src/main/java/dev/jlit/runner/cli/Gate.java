package dev.jlit.runner.cli;

import dev.jlit.runner.cli.console.Display;
import dev.jlit.runner.cli.console.GateSummary;
import dev.jlit.runner.cli.console.MatrixTable;
import dev.jlit.runner.gate.Baselines;
import dev.jlit.runner.gate.Judgement;
import dev.jlit.runner.gate.Matrix;
import dev.jlit.runner.gate.ResultFile;
import dev.jlit.runner.gate.SetupRecorder;
import dev.jlit.runner.process.ProcessScope;
import dev.jlit.runner.report.Annotations;
import dev.jlit.runner.report.HtmlReport;
import dev.jlit.runner.report.MarkdownReport;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.schedule.Session;
import dev.jlit.runner.support.Message;
import dev.jlit.runner.util.RepositoryRoot;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.ToIntFunction;

/**
 * Ends a run or a merge: shows the matrix, applies the baseline, and writes the CI reports.
 *
 * <p>It is apart from the flags because picocli loads every type in their signatures, which a plain
 * run should not pay for.
 */
final class Gate {
  private final ReportFlags reports;
  private final Baselines baselines;
  private final Display display;
  private final Host host;

  Gate(ReportFlags reports, BaselineFlags baselineFlags, Display display, Host host) {
    this.reports = reports;
    for (Path file : Arrays.asList(baselineFlags.toCompare, baselineFlags.toWrite)) {
      if (file != null) {
        reports.protect(file, "the baseline");
      }
    }
    this.baselines = new Baselines(baselineFlags.toCompare, baselineFlags.toWrite);
    this.display = display;
    this.host = host;
  }

  /** Call it before the tests run. What it returns concludes their result. */
  ToIntFunction<RunResult> watch(Session run, ProcessScope untilSignal) {
    SetupRecorder recorder = new SetupRecorder(run, untilSignal);
    baselines.requireSuitable(run, recorder);
    return result -> conclude(recorder.record(result));
  }

  /** Returns the exit status. */
  int conclude(RunResult run) {
    for (Matrix matrix : Matrix.of(run)) {
      if (matrix.hasParams()) {
        new MatrixTable(display, host.out()).print(matrix);
      }
    }
    run.setup().warnings().forEach(warning -> host.say("jlit: warning: " + warning));
    // The results are saved first, so that a baseline that is refused does not cost the run.
    RunResult stored = reports.failuresOnly ? run.onlyFailures() : run;
    boolean written = ReportFiles.write(reports.json, out -> ResultFile.write(stored, out), host);
    Judgement judgement = baselines.judge(run);
    written &= report(judgement);
    if (judgement.comparison() != null) {
      GateSummary.print(judgement.comparison(), display, host.out());
    }
    baselines.write(judgement, this::show);
    if (!written) {
      return Main.ERROR;
    }
    return judgement.passed() ? Main.PASSED : Main.FAILED;
  }

  private void show(Message message) {
    if (message.level() == Message.Level.NOTE) {
      host.out().println("\n" + message.text());
    } else {
      host.say("jlit: warning: " + message.text());
    }
  }

  private boolean report(Judgement whole) {
    if (reports.annotations) {
      Path workspace = RepositoryRoot.of(Path.of(""), host.environment());
      new Annotations(workspace).of(whole).forEach(host.out()::println);
    }
    Judgement shown = reports.failuresOnly ? whole.onlyNotable() : whole;
    boolean page = ReportFiles.write(reports.html, out -> HtmlReport.write(shown, out), host);
    return ReportFiles.write(reports.markdown, out -> MarkdownReport.write(shown, out), host)
        && page;
  }
}
