package dev.jlit.runner.report;

import dev.jlit.runner.gate.LineRecord;
import dev.jlit.runner.gate.LineResult;
import dev.jlit.runner.gate.Mismatch;
import dev.jlit.runner.gate.TestRecord;
import dev.jlit.runner.result.RunLineResult;
import java.util.List;
import java.util.StringJoiner;

/** A few lines of text on a failure, for reports with little room. */
final class Digest {
  private static final int LINE_CHARS = 300;

  private Digest() {}

  /** Why the test failed, or why these of its RUN lines did. */
  static String of(TestRecord test, List<LineRecord> lines) {
    if (lines.isEmpty() && !test.explanation().isEmpty()) {
      return test.explanation();
    }
    StringJoiner text = new StringJoiner("\n\n");
    for (LineRecord line : lines.isEmpty() ? test.runLines() : lines) {
      if (line.result() == LineResult.FAIL || !lines.isEmpty()) {
        text.add(of(line));
      }
    }
    return test.note().isEmpty() ? text.toString() : text.add(test.note()).toString();
  }

  static String of(LineRecord line) {
    String label = RunLineResult.label(line.line());
    LineRecord.Fault fault = line.fault();
    if (fault == null) {
      return label + " did not run";
    }
    StringJoiner text = new StringJoiner("\n");
    for (Mismatch mismatch : fault.mismatches()) {
      text.add(mismatch.message()).add("expected: " + clip(mismatch.expected(), LINE_CHARS));
      for (Mismatch.Mark mark : mismatch.marks()) {
        if (mark.kind() == Mismatch.Kind.FOUND) {
          text.add("found:    " + textAt(mark, mismatch));
        } else if (mark.kind() == Mismatch.Kind.CLOSEST) {
          text.add("closest:  " + textAt(mark, mismatch));
        }
      }
    }
    text.add(label + " exited with " + fault.exitStatus() + ": " + clip(line.run(), LINE_CHARS));
    return fault.errors().isBlank()
        ? text.toString()
        : text + "\n" + fault.errors().stripTrailing();
  }

  private static String textAt(Mismatch.Mark mark, Mismatch mismatch) {
    for (Mismatch.InputLine line : mismatch.input()) {
      int offset = mark.column() - line.column();
      if (line.line() == mark.line() && offset >= 0 && offset <= line.text().length()) {
        return clip(line.text().substring(offset), LINE_CHARS);
      }
    }
    return "input line " + mark.line();
  }

  /** The start of a long text. */
  static String clip(String text, int limit) {
    if (text.length() <= limit) {
      return text;
    }
    return text.substring(0, Character.isLowSurrogate(text.charAt(limit)) ? limit - 1 : limit)
        + "…";
  }
}
