package dev.jlit.runner.cli.console;

import dev.jlit.runner.gate.BaselineComparison;
import dev.jlit.runner.gate.Change;
import dev.jlit.runner.result.ResultCode;
import java.io.PrintStream;
import java.util.List;

/** Prints how a run compares with its baseline, with what matters most at the end. */
public final class GateSummary {
  private GateSummary() {}

  public static void print(BaselineComparison comparison, Display display, PrintStream out) {
    for (Change.Kind kind : List.of(Change.Kind.KNOWN, Change.Kind.FIXED, Change.Kind.REGRESSION)) {
      List<Change> changes = comparison.with(kind);
      if (changes.isEmpty() || (display.terse() && kind == Change.Kind.KNOWN)) {
        continue;
      }
      ResultCode colour =
          switch (kind) {
            case KNOWN -> ResultCode.UNSUPPORTED;
            case FIXED -> ResultCode.PASS;
            case REGRESSION -> ResultCode.FAIL;
          };
      out.println("\n" + display.paint(kind.label() + " (" + changes.size() + "):", colour));
      changes.forEach(change -> out.println("  " + change.name() + ": " + change.reason()));
    }
    ResultCode colour = comparison.passed() ? ResultCode.PASS : ResultCode.FAIL;
    out.println("\n" + display.paint(comparison.summary(), colour));
  }
}
