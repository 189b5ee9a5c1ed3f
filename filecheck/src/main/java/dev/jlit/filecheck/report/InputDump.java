package dev.jlit.filecheck.report;

import dev.jlit.filecheck.match.Finding;
import dev.jlit.filecheck.text.Range;
import dev.jlit.filecheck.text.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Prints the input with the findings marked under its lines. Lines that the filter leaves out are
 * jumped over, so a failure in a huge input costs little.
 */
public final class InputDump {
  /** Which lines are shown, along with their context. */
  public enum Filter {
    ALL,
    ANNOTATION_FULL,
    ANNOTATION,
    ERROR
  }

  /** Leaving out fewer rows than the dots take would save nothing. */
  private static final int ELLIPSIS_ROWS = 3;

  private static final int LABEL_PADDING = 3;

  private final Printer out;
  private final Source input;
  private final boolean verbose;
  private final List<Annotation> annotations;
  private final int labelWidth;
  private final int lastLine;

  /** The annotations that touch the current line, in their order. */
  private final List<Annotation> active = new ArrayList<>();

  private int nextAnnotation;

  /** Verbose findings include good matches, so that colour can set unmatched text apart. */
  public InputDump(Printer out, Source input, List<Finding> findings, boolean verbose) {
    this.out = out;
    this.input = input;
    this.verbose = verbose;
    this.annotations = Annotator.annotate(findings, input, verbose);
    int lineCount = input.length() == 0 ? 0 : input.lineOf(input.length() - 1);
    int width = Integer.toString(lineCount).length();
    int last = lineCount;
    for (Annotation annotation : annotations) {
      width = Math.max(width, annotation.label().length());
      last = Math.max(last, annotation.lastLine());
    }
    this.labelWidth = width + LABEL_PADDING;
    this.lastLine = last;
  }

  /** Prints the lines that the filter selects, with a number of lines around each. */
  public void print(String checkFile, Filter filter, int context) throws IOException {
    out.print("\nInput file: " + input.name() + "\nCheck file: " + checkFile + "\n\n");
    out.print("-dump-input=help explains the following input dump.\n\nInput was:\n<<<<<<\n");
    out.print(Style.BOLD, "");
    int next = 1;
    if (filter == Filter.ALL) {
      next = printLines(next, lastLine);
    }
    for (Annotation annotation : annotations) {
      if (filter != Filter.ERROR || annotation.marker().isError()) {
        int first = Math.max(next, annotation.firstLine() - context);
        int last =
            filter == Filter.ANNOTATION_FULL ? annotation.lastLine() : annotation.firstLine();
        leaveOut(next, first - 1);
        next = printLines(first, (int) Math.min(lastLine, (long) last + context));
      }
    }
    leaveOut(next, lastLine);
    out.print(">>>>>>\n");
  }

  private void leaveOut(int first, int last) throws IOException {
    if (first > last) {
      return;
    }
    if (countRows(first, last) <= ELLIPSIS_ROWS) {
      printLines(first, last);
      return;
    }
    for (int row = 0; row < ELLIPSIS_ROWS; row++) {
      out.print(Style.GREY, " ".repeat(labelWidth - 1) + ".");
      out.print('\n');
    }
  }

  /** The rows that some lines take with their annotations; exact only up to the ellipsis's. */
  private int countRows(int first, int last) {
    moveTo(first);
    int rows = Math.min(last - first, ELLIPSIS_ROWS) + 1;
    for (Annotation annotation : active) {
      rows += Math.min(Math.min(last, annotation.lastLine()) - first, ELLIPSIS_ROWS) + 1;
    }
    for (int i = nextAnnotation; i < annotations.size() && rows <= ELLIPSIS_ROWS; i++) {
      Annotation annotation = annotations.get(i);
      rows += Math.max(0, Math.min(last, annotation.lastLine()) - annotation.firstLine() + 1);
    }
    return rows;
  }

  /** Returns the first line that is still to come. */
  private int printLines(int first, int last) throws IOException {
    int start = first > last ? 0 : input.startOfLine(first);
    for (int line = first; line <= last && !out.isDone(); line++) {
      int end = input.endOfLine(start);
      moveTo(line);
      printLine(line, new Range(start, end));
      start = Math.min(end + 1, input.length());
    }
    return Math.max(first, last + 1);
  }

  /** Makes {@link #active} hold the annotations of a line, which is not before the previous one. */
  private void moveTo(int line) {
    for (int i = active.size() - 1; i >= 0; i--) {
      if (active.get(i).lastLine() < line) {
        active.remove(i);
      }
    }
    while (nextAnnotation < annotations.size()
        && annotations.get(nextAnnotation).firstLine() <= line) {
      Annotation annotation = annotations.get(nextAnnotation++);
      if (annotation.lastLine() >= line) {
        int place = active.size();
        while (place > 0 && active.get(place - 1).order() > annotation.order()) {
          place--;
        }
        active.add(place, annotation);
      }
    }
  }

  private void printLine(int line, Range text) throws IOException {
    Range shown = LineWindow.of(input, text, text.start() + focus(line));
    String lead = shown.start() > text.start() ? LineWindow.CUT : "";
    int firstColumn = shown.start() - text.start();
    int width = shown.end() - shown.start();
    boolean showsNewline = shown.end() == text.end() && text.end() < input.length();
    width += showsNewline ? 1 : 0;

    String number = Integer.toString(line);
    out.print(Style.GREY, " ".repeat(labelWidth - number.length()) + number + ": " + lead);
    out.style(Style.BOLD);
    boolean highlight = verbose && out.hasColor();
    boolean inMatch = false;
    if (highlight) {
      out.style(Style.ON_CYAN);
    }
    for (int i = 0; i < width; i++) {
      if (highlight && inMatch != isMatched(line, firstColumn + i)) {
        inMatch = !inMatch;
        out.style(inMatch ? Style.PLAIN : Style.ON_CYAN);
      }
      int at = shown.start() + i;
      out.print(at < text.end() ? input.bytes()[at] : ' ');
    }
    out.style(Style.PLAIN);
    out.print(shown.end() < text.end() ? LineWindow.CUT + "\n" : "\n");

    for (Annotation annotation : active) {
      out.style(annotation.marker().style());
      out.print(annotation.label());
      out.repeat(' ', labelWidth - annotation.label().length() + 2 + lead.length());
      printMark(annotation, line, firstColumn, width);
      out.style(Style.PLAIN);
    }
  }

  private void printMark(Annotation annotation, int line, int firstColumn, int width)
      throws IOException {
    int start = Math.max(0, Math.min(width, annotation.startOn(line) - firstColumn));
    int end = Math.max(start + 1, Math.min(width, annotation.endOn(line) - firstColumn));
    boolean begins = line == annotation.firstLine();
    out.repeat(' ', start);
    out.print(begins ? annotation.lead() : '~');
    out.repeat('~', end - start - 1);
    if (begins && !annotation.note().isEmpty()) {
      out.repeat(' ', Math.max(0, width - end) + 1);
      out.print(annotation.note());
    }
    out.print('\n');
  }

  /** The column that matters most on a line: where its last error starts. */
  private int focus(int line) {
    int column = 0;
    for (Annotation annotation : active) {
      if (annotation.firstLine() == line && annotation.marker().isError()) {
        column = annotation.startColumn();
      }
    }
    return column;
  }

  private boolean isMatched(int line, int column) {
    for (Annotation annotation : active) {
      if (annotation.marker() == Marker.MATCHED
          && annotation.startOn(line) <= column
          && column < annotation.endOn(line)) {
        return true;
      }
    }
    return false;
  }
}
