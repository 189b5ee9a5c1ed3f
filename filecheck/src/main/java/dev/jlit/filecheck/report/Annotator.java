package dev.jlit.filecheck.report;

import dev.jlit.filecheck.match.Finding;
import dev.jlit.filecheck.match.Finding.Capture;
import dev.jlit.filecheck.match.Finding.Fate;
import dev.jlit.filecheck.syntax.Directive;
import dev.jlit.filecheck.syntax.Fault;
import dev.jlit.filecheck.syntax.Kind;
import dev.jlit.filecheck.text.Range;
import dev.jlit.filecheck.text.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Turns findings into the input dump's annotations. */
final class Annotator {
  /** An annotation before its label is known; {@code number} counts those of its directive. */
  private record Mark(Directive directive, int number, Marker marker, String note, Range range) {}

  private final List<Mark> marks = new ArrayList<>();
  private final Map<Integer, Integer> counts = new HashMap<>();

  private Annotator() {}

  /** The annotations in the order of their first lines. */
  static List<Annotation> annotate(List<Finding> findings, Source input, boolean verbose) {
    Annotator annotator = new Annotator();
    for (Finding finding : findings) {
      annotator.mark(finding, verbose);
    }
    List<Annotation> annotations = new ArrayList<>();
    for (Mark mark : annotator.marks) {
      annotations.add(annotator.locate(mark, annotations.size(), input));
    }
    Collections.sort(annotations);
    return annotations;
  }

  private void mark(Finding finding, boolean verbose) {
    Directive directive = finding.directive();
    Marker marker = Marker.valueOf(finding.outcome().name());
    Range match = finding.match();
    Range range = match != null ? match : finding.searched();
    add(directive, marker, range, "");
    if (finding.outcome() == Fate.WRONG_LINE && !verbose) {
      return;
    }
    for (Fault fault : Wording.faults(finding)) {
      add(directive, marker, Range.at(range.start()), fault.message());
    }
    for (String value : Wording.values(finding)) {
      add(directive, marker, Range.at(range.start()), value);
    }
    for (Capture capture : finding.captures()) {
      add(directive, marker, capture.range(), Wording.captured(capture));
    }
    Range intended = finding.related();
    if (match == null && intended != null) {
      add(directive, Marker.INTENDED, intended, "");
    }
  }

  private void add(Directive directive, Marker marker, Range range, String note) {
    int number = counts.getOrDefault(place(directive), 0);
    counts.put(place(directive), number + 1);
    marks.add(new Mark(directive, number, marker, note, range));
  }

  /** Marks are numbered by their pattern's place, which the end of the file can share. */
  private static int place(Directive directive) {
    return directive.isImplicit() ? directive.line() : directive.start();
  }

  private Annotation locate(Mark mark, int order, Source input) {
    Range range = mark.range();
    int firstLine = input.lineOf(range.start());
    int lastLine = input.lineOf(range.end());
    int startColumn = range.start() - input.columnOrigin(range.start());
    int endColumn = range.end() - input.columnOrigin(range.end());
    if (firstLine == lastLine) {
      endColumn += startColumn == endColumn ? 1 : 0;
    } else if (endColumn == 0) {
      lastLine--;
      endColumn = Annotation.WHOLE_LINE;
    }
    Marker marker = mark.marker();
    boolean isNote = !mark.note().isEmpty();
    return new Annotation(
        order,
        label(mark),
        marker,
        isNote && range.isEmpty() ? ' ' : marker.lead(),
        isNote ? mark.note() : marker.note(),
        firstLine,
        startColumn,
        lastLine,
        endColumn);
  }

  private String label(Mark mark) {
    Directive directive = mark.directive();
    Kind kind = directive.kind();
    String name =
        kind == Kind.PLAIN
            ? "check"
            : kind == Kind.END ? "eof" : kind.name().toLowerCase(Locale.ROOT);
    String line = directive.isImplicit() ? "imp" + -directive.line() : "" + directive.line();
    boolean several = Objects.requireNonNull(counts.get(place(directive))) > 1;
    return name + ":" + line + (several ? "'" + mark.number() : "");
  }
}
