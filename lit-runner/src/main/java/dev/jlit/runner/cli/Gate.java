package dev.jlit.runner.cli;

import dev.jlit.runner.cli.console.DiffTable;
import dev.jlit.runner.cli.console.Display;
import dev.jlit.runner.cli.console.Focus;
import dev.jlit.runner.cli.console.GateSummary;
import dev.jlit.runner.cli.console.MatrixTable;
import dev.jlit.runner.drift.RunObserver;
import dev.jlit.runner.gate.Baselines;
import dev.jlit.runner.gate.Judgement;
import dev.jlit.runner.gate.Matrix;
import dev.jlit.runner.gate.ResultFile;
import dev.jlit.runner.gate.SetupRecorder;
import dev.jlit.runner.gate.TestJudge;
import dev.jlit.runner.process.ProcessScope;
import dev.jlit.runner.report.Annotations;
import dev.jlit.runner.report.HtmlReport;
import dev.jlit.runner.report.ResultDbReport;
import dev.jlit.runner.report.TimeTraceReport;
import dev.jlit.runner.report.XunitReport;
import dev.jlit.runner.result.Rerun;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.RunSetup;
import dev.jlit.runner.result.ToolchainDiff;
import dev.jlit.runner.schedule.Session;
import dev.jlit.runner.schedule.TestEvents;
import dev.jlit.runner.support.Message;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Model.CommandSpec;

/**
 * Ends a run or a merge: shows the matrix, applies the baseline, and writes the reports.
 *
 * <p>It is apart from the flags because picocli loads every type in their signatures, which a plain
 * run should not pay for.
 */
final class Gate {
  /** A matrix with more results than this is shown by its table alone. */
  private static final int RESULTS_READ_ONE_BY_ONE = 24;

  private final ReportFlags reports;
  private final Baselines baselines;
  private final Display display;
  private final Host host;
  private final CommandSpec command;
  private UnaryOperator<RunResult> described = UnaryOperator.identity();

  Gate(
      ReportFlags reports,
      BaselineFlags baselineFlags,
      Display display,
      Host host,
      CommandSpec command) {
    this.command = command;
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

  /** Call it before the tests run. It says which of them the terminal should show. */
  Focus watch(Session run, ProcessScope untilSignal, String filterVariable) {
    SetupRecorder recorder = new SetupRecorder(run, untilSignal, filterVariable);
    baselines.requireSuitable(run, recorder);
    described = recorder::record;
    return focus(recorder.setup(), run.selected().size());
  }

  /** What must hear of a matrix's tests, so that the run can say how its toolchains differ. */
  TestEvents observe(Session run) {
    RunObserver observer = new RunObserver(run);
    if (!observer.comparison().hasMatrix()) {
      return TestEvents.NONE;
    }
    UnaryOperator<RunResult> withSetup = described;
    described =
        result -> {
          RunResult whole = withSetup.apply(result);
          return whole.withSetup(whole.setup().withDiffs(observer.comparison().diffs()));
        };
    return observer;
  }

  /** The same as {@link #watch} for merged results. */
  Focus admit(RunResult merged) {
    baselines.requireNoStrayVariable(merged.setup().filters());
    return focus(merged.setup(), merged.tests().size());
  }

  /** Who asks for logs gets every test. */
  private Focus focus(RunSetup setup, int results) {
    if (display.logs() != Display.Amount.OFF) {
      return Focus.EVERY_TEST;
    }
    TestJudge judge = baselines.judgeOfTests(setup);
    boolean onlyMatrix = setup.suites().stream().allMatch(suite -> suite.cells().size() > 1);
    return new Focus(
        judge == null ? null : judge::isKnown, onlyMatrix && results > RESULTS_READ_ONE_BY_ONE);
  }

  /** Returns the exit status. */
  int conclude(RunResult result) {
    RunResult run = described.apply(result);
    for (ToolchainDiff diff : run.setup().diffs()) {
      if (diff.commands() > 0) {
        host.out().println();
        new DiffTable(host.out(), false).print(diff, DiffTable.SUMMARY_ROWS);
      }
    }
    for (Matrix matrix : Matrix.of(run)) {
      if (matrix.hasParams()) {
        new MatrixTable(display, host.out()).print(matrix);
      }
    }
    run.setup().warnings().forEach(warning -> host.say("jlit: warning: " + warning));
    // The results are saved first, so that a baseline that is refused does not cost the run.
    boolean written = save(run);
    Judgement judgement = baselines.judge(run, this::toRewrite);
    written &= report(judgement);
    if (judgement.comparison() != null) {
      new GateSummary(display, host.out()).print(judgement, judgement.comparison());
    }
    baselines.write(judgement, this::show);
    if (!written) {
      return Main.ERROR;
    }
    return judgement.passed() ? Main.PASSED : Main.FAILED;
  }

  private boolean save(RunResult run) {
    RunResult all = reports.failuresOnly ? run.onlyFailures() : run;
    RunResult own = all.onlyOwnShard();
    boolean written = ReportFiles.write(reports.json, out -> ResultFile.write(all, out), host);
    written &= ReportFiles.write(reports.xunit, out -> XunitReport.write(own, out), host);
    written &= ReportFiles.write(reports.resultDb, out -> ResultDbReport.write(own, out), host);
    written &= ReportFiles.write(reports.timeTrace, out -> TimeTraceReport.write(own, out), host);
    return written;
  }

  /** The command line again. With both options on one file, only a gate that passes writes it. */
  private String toRewrite(Path baseline) {
    List<String> words =
        new ArrayList<>(command.root().commandLine().getParseResult().originalArgs());
    int end = words.contains("--") ? words.indexOf("--") : words.size();
    words.addAll(end, List.of("--write-baseline", baseline.toString()));
    words.add(0, host.launcher());
    return Rerun.typed(words);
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
      Path workspace = Path.of(whole.run().setup().repository());
      new Annotations(workspace).of(whole).forEach(host.out()::println);
    }
    Judgement shown = reports.failuresOnly ? whole.onlyNotable() : whole;
    boolean page = ReportFiles.write(reports.html, out -> HtmlReport.write(shown, out), host);
    return ReportFiles.writeMarkdown(reports.markdown, shown, host) && page;
  }
}
