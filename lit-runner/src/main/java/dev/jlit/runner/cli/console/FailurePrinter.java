package dev.jlit.runner.cli.console;

import dev.jlit.filecheck.Result;
import dev.jlit.filecheck.explain.Terminal;
import dev.jlit.runner.result.Cause;
import dev.jlit.runner.result.FailureAnalysis;
import dev.jlit.runner.result.Rerun;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.TestId;
import dev.jlit.runner.result.TestResult;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Prints why each test failed. A cause that an earlier test has shown in full gets two lines. */
final class FailurePrinter {
  private static final String INDENT = "  ";

  private final Display display;
  private final PrintStream out;

  /** For each cause, the test under which it was shown. */
  private final Map<String, String> shownUnder = new HashMap<>();

  FailurePrinter(Display display, PrintStream out) {
    this.display = display;
    this.out = out;
  }

  void print(TestResult result, Function<TestId, Rerun> reruns) {
    if (!result.parts().isEmpty()) {
      printParts(result, reruns);
      return;
    }
    FailureAnalysis diagnosis = result.diagnosis();
    if (!diagnosis.tally().isEmpty()) {
      int count = diagnosis.causes().size();
      row(diagnosis.tally() + (count > 1 ? "; the failures have " + count + " causes" : ""));
    }
    for (Cause cause : diagnosis.causes()) {
      if (!diagnosis.tally().isEmpty()) {
        out.println();
      }
      print(cause, result);
      row("rerun: " + reruns.apply(result.id()).command(diagnosis, cause));
    }
  }

  /** A GoogleTest program fails through the tests inside it. */
  private void printParts(TestResult result, Function<TestId, Rerun> reruns) {
    for (TestResult part : result.parts()) {
      for (Cause cause : part.diagnosis().causes()) {
        row(Terminal.harmless(part.id().path()) + ":");
        cause.rows().forEach(text -> row(INDENT + text));
        row(INDENT + "rerun: " + reruns.apply(part.id()).command());
      }
    }
  }

  private void print(Cause cause, TestResult result) {
    String earlier = shownUnder.putIfAbsent(cause.key(), result.id().fullName());
    List<String> rows = cause.rows();
    int further = rows.indexOf(Result.FURTHER_MISMATCHES);
    if (earlier == null || rows.size() <= 2) {
      rows.forEach(this::row);
    } else {
      String place = Terminal.fit(Cause.placeOf(cause.runLines()), Terminal.WIDTH);
      String lead = place.isEmpty() ? "" : place + ": ";
      Terminal.wrap(lead + cause.summary(), Terminal.WIDTH).forEach(this::row);
      row("the same as in " + Terminal.harmless(earlier));
      rows.subList(further < 0 ? rows.size() : further, rows.size()).forEach(this::row);
    }
  }

  private void row(String text) {
    boolean carets = text.indexOf('^') >= 0 && text.replace('^', ' ').isBlank();
    out.println(INDENT + (carets ? display.paint(text, ResultCode.FAIL) : text));
  }
}
