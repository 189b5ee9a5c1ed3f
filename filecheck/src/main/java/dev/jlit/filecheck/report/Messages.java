package dev.jlit.filecheck.report;

import dev.jlit.filecheck.syntax.Fault;
import dev.jlit.filecheck.text.Ascii;
import dev.jlit.filecheck.text.Range;
import dev.jlit.filecheck.text.Source;
import java.io.IOException;
import java.util.List;

/** Prints {@code file:line:column: severity: message}, the line in question, and a caret. */
public final class Messages {
  private static final int TAB_STOP = 8;

  private final Printer out;

  public Messages(Printer out) {
    this.out = out;
  }

  /** Prints each fault as an error. */
  public void faults(List<Fault> faults) throws IOException {
    for (Fault fault : faults) {
      Source source = fault.source();
      if (source == null) {
        out.print(fault.message() + "\n");
      } else {
        error(source, fault.offset(), fault.message());
        out.print(fault.spaced() ? "\n" : "");
      }
    }
  }

  void error(Source source, int offset, String message) throws IOException {
    print(source, Range.at(offset), Style.RED, "error: ", message);
  }

  void remark(Source source, int offset, String message) throws IOException {
    print(source, Range.at(offset), Style.BLUE, "remark: ", message);
  }

  void note(Source source, Range range, String message) throws IOException {
    print(source, range, Style.GREY, "note: ", message);
  }

  private void print(Source source, Range range, Style style, String severity, String message)
      throws IOException {
    int start = source.columnOrigin(range.start());
    int end = Ascii.findLineEnd(source.bytes(), range.start(), source.length());
    int column = range.start() - start + 1;
    out.print(Style.BOLD, source.name() + ":" + source.lineOf(start) + ":" + column + ": ");
    out.print(style, severity);
    out.print(Style.BOLD, message + "\n");

    Range shown = LineWindow.of(source, new Range(start, end), range.start());
    String lead = shown.start() > start ? LineWindow.CUT : "";
    out.print(lead);
    boolean ascii = printLine(source.bytes(), shown);
    out.print(shown.end() < end ? LineWindow.CUT + "\n" : "\n");
    // Where other characters fall depends on the terminal, so LLVM draws no caret under them.
    if (ascii) {
      out.style(Style.GREEN);
      out.repeat(' ', lead.length());
      printCaret(source.bytes(), shown, range);
      out.style(Style.PLAIN);
    }
  }

  /** Returns whether the line is all ASCII. */
  private boolean printLine(byte[] text, Range line) throws IOException {
    boolean ascii = true;
    int column = 0;
    for (int at = line.start(); at < line.end(); at++) {
      ascii &= text[at] >= 0;
      if (text[at] == '\t') {
        int width = TAB_STOP - column % TAB_STOP;
        out.repeat(' ', width);
        column += width;
      } else {
        out.print(text[at]);
        column++;
      }
    }
    return ascii;
  }

  private void printCaret(byte[] text, Range line, Range range) throws IOException {
    int end = Math.max(range.start() + 1, Math.min(range.end(), line.end()));
    int column = 0;
    for (int at = line.start(); at < end; at++) {
      int width = at < line.end() && text[at] == '\t' ? TAB_STOP - column % TAB_STOP : 1;
      out.repeat(at < range.start() ? ' ' : at == range.start() ? '^' : '~', width);
      column += width;
    }
    out.print('\n');
  }
}
