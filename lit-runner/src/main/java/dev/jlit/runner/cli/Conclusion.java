package dev.jlit.runner.cli;

import dev.jlit.runner.cli.console.Display;
import dev.jlit.runner.cli.console.GateSummary;
import dev.jlit.runner.cli.console.MatrixTable;
import dev.jlit.runner.gate.Judgement;
import dev.jlit.runner.gate.Matrix;
import dev.jlit.runner.gate.RunRecord;

/** Ends a run or a merge: shows the matrix, applies the baseline, and writes the CI reports. */
record Conclusion(ReportFlags reports, BaselineFlags baselines, Display display, Host host) {
  /** Returns the exit status. */
  int reach(RunRecord run) {
    for (Matrix matrix : Matrix.of(run)) {
      if (matrix.hasParams()) {
        new MatrixTable(display, host.out()).print(matrix);
      }
    }
    run.header().warnings().forEach(warning -> host.say("jlit: warning: " + warning));
    // The results are saved first, so that a baseline that is refused does not cost the run.
    boolean written = reports.write(run, host);
    Judgement judgement = baselines.judge(run);
    written &= reports.write(judgement, host);
    if (judgement.comparison() != null) {
      GateSummary.print(judgement.comparison(), display, host.out());
    }
    baselines.write(judgement, host);
    if (!written) {
      return Main.ERROR;
    }
    return judgement.passed() ? Main.PASSED : Main.FAILED;
  }
}
