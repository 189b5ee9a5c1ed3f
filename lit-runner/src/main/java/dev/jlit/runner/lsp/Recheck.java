package dev.jlit.runner.lsp;

import dev.jlit.filecheck.Failure;
import dev.jlit.filecheck.Mismatch;
import dev.jlit.filecheck.Result;
import dev.jlit.filecheck.explain.Explanation;
import dev.jlit.runner.lsp.LastRun.OwnCall;
import dev.jlit.runner.result.Cause;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.util.IoErrors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/** Tries a buffer's checks against the last run's outputs, and adds that run's other failures. */
final class Recheck {
  static final String STALE = "The code has changed since this output was recorded; run again.";

  private static final String MISMATCH = "mismatch";

  private final DocumentVersion document;
  private final LastRun run;
  private final List<Diagnostic> diagnostics = new ArrayList<>();

  /** For each place and explanation, the calls that it holds for. */
  private final Map<Complaint, Set<String>> complaints = new LinkedHashMap<>();

  private record Complaint(Range range, String text, boolean certain) {}

  private Recheck(DocumentVersion document, LastRun run) {
    this.document = document;
    this.run = run;
  }

  static List<Diagnostic> of(DocumentVersion document, LastRun run) {
    Recheck recheck = new Recheck(document, run);
    run.ownCalls().forEach(recheck::replay);
    recheck.reportMismatches();
    run.results().forEach(recheck::reportFailure);
    return recheck.diagnostics;
  }

  static boolean isMismatch(Diagnostic diagnostic) {
    return Either.forLeft(MISMATCH).equals(diagnostic.getCode());
  }

  private void replay(OwnCall call) {
    Range runLine = document.text().wholeLine(run.moved(call.line(), document) - 1);
    try {
      Result result = call.call().replay(document.parsed().content());
      for (Mismatch mismatch : result.mismatches()) {
        complain(call, mismatch.failure(), mismatch.certain(), runLine);
      }
      if (result.mismatches().isEmpty()) {
        result.failures().forEach(failure -> complain(call, failure, true, runLine));
      }
      Result.Problem problem = result.problem();
      if (problem != null && !document.parsed().checks().problems().contains(problem)) {
        complain(
            call, new Complaint(rangeOf(problem.position(), runLine), problem.message(), true));
      }
    } catch (IOException e) {
      complain(call, new Complaint(runLine, "the output is lost: " + IoErrors.describe(e), true));
    }
  }

  private void complain(OwnCall call, Failure failure, boolean certain, Range runLine) {
    Explanation why = failure.explanation();
    StringJoiner text = new StringJoiner("\n");
    if (why == null) {
      text.add(failure.message());
    } else {
      text.add(failure.check().name() + ": " + why.summary());
      why.rows("").stream().skip(1).forEach(text::add);
    }
    Range range = rangeOf(failure.check().position(), runLine);
    complain(call, new Complaint(range, text.toString(), certain));
  }

  private void complain(OwnCall call, Complaint complaint) {
    complaints
        .computeIfAbsent(complaint, key -> new LinkedHashSet<>())
        .add(run.describe(call, document));
  }

  private Range rangeOf(dev.jlit.filecheck.@Nullable Position place, Range otherwise) {
    return place == null ? otherwise : document.text().restOfLine(document.text().position(place));
  }

  private void reportMismatches() {
    String note = !complaints.isEmpty() && run.isStaleFor(document) ? "\n" + STALE : "";
    complaints.forEach(
        (complaint, places) ->
            diagnostics.add(
                DocumentDiagnostics.diagnostic(
                    complaint.range(),
                    complaint.certain() && note.isEmpty(),
                    MISMATCH,
                    complaint.text() + "\n" + String.join(", ", places) + note)));
  }

  private void reportFailure(TestResult result) {
    String heading = result.codeName() + LastRun.cellOf(result.id()) + " in the last run: ";
    if (result.code().isFailure() && result.diagnosis().causes().isEmpty()) {
      Range line = document.text().wholeLine(run.moved(result.noteLine(), document) - 1);
      diagnostics.add(
          DocumentDiagnostics.diagnostic(line, true, "failure", heading + result.reason()));
    }
    for (Cause cause : result.diagnosis().causes()) {
      if (!run.replays(cause, result)) {
        Range line = document.text().wholeLine(lineOf(cause, result) - 1);
        diagnostics.add(
            DocumentDiagnostics.diagnostic(line, true, "failure", heading + cause.text()));
      }
    }
  }

  private int lineOf(Cause cause, TestResult result) {
    int index = cause.line() - 1;
    if (index >= 0
        && cause.file().equals(result.source())
        && document.text().line(index).equals(run.document().text().line(index))) {
      return cause.line();
    }
    return cause.runLines().isEmpty() ? 1 : run.moved(cause.runLines().get(0), document);
  }
}
