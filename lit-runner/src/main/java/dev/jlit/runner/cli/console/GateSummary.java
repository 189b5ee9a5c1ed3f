package dev.jlit.runner.cli.console;

import dev.jlit.runner.ci.baseline.BaselineChange;
import dev.jlit.runner.ci.baseline.BaselineComparison;
import dev.jlit.runner.ci.baseline.Judgement;
import dev.jlit.runner.result.ResultCode;
import java.io.PrintStream;
import java.util.List;

/** Prints how a run compares with its baseline, with what matters most at the end. */
public final class GateSummary {
  private static final int CONTRASTS_SHOWN = 2;

  private final Display display;
  private final PrintStream out;

  public GateSummary(Display display, PrintStream out) {
    this.display = display;
    this.out = out;
  }

  public void print(Judgement judgement, BaselineComparison comparison) {
    if (!display.terse() && !comparison.knownFailures().isEmpty()) {
      out.println("\n" + display.paint(comparison.knownFailures(), ResultCode.UNSUPPORTED));
    }
    printList(
        BaselineChange.Kind.FIXED, comparison.with(BaselineChange.Kind.FIXED), ResultCode.PASS);
    printList(
        BaselineChange.Kind.REGRESSION,
        comparison.with(BaselineChange.Kind.REGRESSION),
        ResultCode.FAIL);
    out.println();
    judgement.advice().forEach(out::println);
    if (!judgement.tools().isEmpty()) {
      out.println(judgement.tools());
    }
    out.println(
        display.paint(
            judgement.headline(), judgement.passed() ? ResultCode.PASS : ResultCode.FAIL));
  }

  private void printList(
      BaselineChange.Kind kind, List<BaselineChange> changes, ResultCode colour) {
    if (!changes.isEmpty()) {
      out.println("\n" + display.paint(kind.label() + " (" + changes.size() + "):", colour));
    }
    for (BaselineChange change : changes) {
      out.println("  " + change.name() + ": " + change.reason());
      if (!display.terse()) {
        change.wasAndNow(CONTRASTS_SHOWN).forEach(row -> out.println("    " + row));
      }
    }
  }
}
