package dev.jlit.filecheck.report;

import dev.jlit.filecheck.match.Finding;
import dev.jlit.filecheck.match.Finding.Capture;
import dev.jlit.filecheck.match.Finding.Fate;
import dev.jlit.filecheck.syntax.Directive;
import dev.jlit.filecheck.syntax.Kind;
import dev.jlit.filecheck.text.Range;
import dev.jlit.filecheck.text.Source;
import java.io.IOException;
import java.util.List;

/** Prints findings as errors and remarks, each with its notes. */
public final class FindingPrinter {
  private final Printer out;
  private final Messages messages;
  private final Source input;
  private final boolean remarks;

  /** Without remarks, only failures are printed: the input dump shows the rest. */
  public FindingPrinter(Printer out, Source input, boolean remarks) {
    this.out = out;
    this.messages = new Messages(out);
    this.input = input;
    this.remarks = remarks;
  }

  public void print(List<Finding> findings) throws IOException {
    for (Finding finding : findings) {
      if (out.isDone()) {
        return;
      }
      if (remarks || finding.outcome().isFailure()) {
        Range match = finding.match();
        if (match == null) {
          printNotFound(finding);
        } else {
          printFound(finding, match);
        }
      }
    }
  }

  private void printFound(Finding finding, Range match) throws IOException {
    if (remarks || finding.outcome() == Fate.FORBIDDEN) {
      printSearchResult(finding, finding.outcome() == Fate.FORBIDDEN);
      messages.note(input, match, "found here");
      printValues(finding, match);
      for (Capture capture : finding.captures()) {
        messages.note(input, capture.range(), Wording.captured(capture));
      }
    }
    Range rival = finding.related();
    if (rival != null) {
      messages.note(input, rival, "match discarded, overlaps earlier DAG match here");
    }
    if (finding.outcome() == Fate.WRONG_LINE) {
      printWrongLine(finding, match);
    }
  }

  private void printWrongLine(Finding finding, Range match) throws IOException {
    Directive directive = finding.directive();
    messages.error(directive.source(), directive.start(), Wording.headline(finding, input));
    messages.note(input, Range.at(match.start()), "'next' match was here");
    messages.note(input, Range.at(finding.searched().start()), "previous match ended here");
    int skipped = Wording.lineAfterPrevious(finding, input);
    if (skipped >= 0 && directive.kind() != Kind.SAME) {
      messages.note(input, Range.at(skipped), "non-matching line after previous match is here");
    }
  }

  private void printNotFound(Finding finding) throws IOException {
    if (finding.outcome() == Fate.INVALID) {
      messages.faults(Wording.faults(finding));
    } else {
      printSearchResult(finding, finding.outcome() == Fate.MISSING);
      messages.note(input, Range.at(finding.searched().start()), "scanning from here");
    }
    printValues(finding, finding.searched());
    Range intended = finding.related();
    if (intended != null) {
      messages.note(input, intended, "possible intended match here");
    }
  }

  private void printSearchResult(Finding finding, boolean isError) throws IOException {
    Directive directive = finding.directive();
    if (isError) {
      messages.error(directive.source(), directive.start(), Wording.searchResult(finding));
    } else {
      messages.remark(directive.source(), directive.start(), Wording.searchResult(finding));
    }
  }

  private void printValues(Finding finding, Range place) throws IOException {
    for (String value : Wording.values(finding)) {
      messages.note(input, Range.at(place.start()), value);
    }
  }
}
