package dev.jlit.runner.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.filecheck.Span;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextEdit;

/**
 * The text of an editor's buffer. Lines count from 0, and columns in UTF-16 units. In the protocol,
 * a carriage return ends a line even without a line feed.
 */
final class BufferText {
  private static final Pattern LONE_RETURN = Pattern.compile("\r(?!\n)");

  private final String text;

  /** The same text, with a line feed at the end of every line. */
  private final String fed;

  private final int[] lineStarts;

  BufferText(String text) {
    this.text = text;
    fed = text.indexOf('\r') < 0 ? text : LONE_RETURN.matcher(text).replaceAll("\n");
    IntStream.Builder starts = IntStream.builder().add(0);
    for (int at = fed.indexOf('\n'); at >= 0; at = fed.indexOf('\n', at + 1)) {
      starts.add(at + 1);
    }
    lineStarts = starts.build().toArray();
  }

  String text() {
    return text;
  }

  /** For the parsers, whose lines are then the editor's. */
  byte[] bytes() {
    return fed.getBytes(UTF_8);
  }

  /** Whether a run, which counts only line feeds, numbers the lines as the editor does. */
  boolean hasLinesOfARun() {
    return fed.equals(text);
  }

  int lineCount() {
    return lineStarts.length;
  }

  /** Without its line end; "" outside the text. */
  String line(int index) {
    return index < 0 || index >= lineCount() ? "" : text.substring(lineStarts[index], end(index));
  }

  /** What stands on its line before a position. */
  String before(Position position) {
    return text.substring(offset(new Position(position.getLine(), 0)), offset(position));
  }

  BufferText apply(TextDocumentContentChangeEvent change) {
    Range range = change.getRange();
    return range == null
        ? new BufferText(change.getText())
        : apply(List.of(new TextEdit(range, change.getText())));
  }

  /** The edits are in order, and do not overlap. */
  BufferText apply(List<TextEdit> edits) {
    StringBuilder result = new StringBuilder(text.length());
    int copied = 0;
    for (TextEdit edit : edits) {
      result.append(text, copied, offset(edit.getRange().getStart())).append(edit.getNewText());
      copied = offset(edit.getRange().getEnd());
    }
    return new BufferText(result.append(text, copied, text.length()).toString());
  }

  /** One edit that gives the other text, and spares the lines that both start and end with. */
  TextEdit editTo(BufferText other) {
    int most = Math.min(lineCount(), other.lineCount()) - 1;
    int head = 0;
    while (head < most && line(head).equals(other.line(head))) {
      head++;
    }
    int last = lineCount() - 1;
    int otherLast = other.lineCount() - 1;
    while (Math.min(last, otherLast) > head && line(last).equals(other.line(otherLast))) {
      last--;
      otherLast--;
    }
    return new TextEdit(
        new Range(new Position(head, 0), new Position(last, line(last).length())),
        other.text.substring(other.lineStarts[head], other.end(otherLast)));
  }

  /** Whether a file holds this, but for what editors change as they load and save. */
  boolean isSavedAs(byte[] file) {
    return plain(text).equals(plain(new String(file, UTF_8)));
  }

  /** A span counts from 1, and does not count a byte order mark. */
  Range range(Span span) {
    return new Range(position(span.start()), position(span.end()));
  }

  Position position(dev.jlit.filecheck.Position place) {
    int mark = place.line() == 1 && text.startsWith("\uFEFF") ? 1 : 0;
    return new Position(place.line() - 1, place.column() - 1 + mark);
  }

  /** From a position to the last visible character of its line. */
  Range restOfLine(Position start) {
    int end = line(start.getLine()).stripTrailing().length();
    return range(start.getLine(), Math.min(start.getCharacter(), end), end);
  }

  Range wholeLine(int index) {
    return restOfLine(new Position(Math.max(0, Math.min(index, lineCount() - 1)), 0));
  }

  static Range range(int line, int from, int to) {
    return new Range(new Position(line, from), new Position(line, to));
  }

  /** Whether a range on one line holds the position, or ends at it. */
  static boolean touches(Range range, Position position) {
    return range.getStart().getLine() == position.getLine()
        && range.getStart().getCharacter() <= position.getCharacter()
        && position.getCharacter() <= range.getEnd().getCharacter();
  }

  static int compareStarts(Range one, Range other) {
    int byLine = one.getStart().getLine() - other.getStart().getLine();
    return byLine != 0 ? byLine : one.getStart().getCharacter() - other.getStart().getCharacter();
  }

  private int offset(Position position) {
    int line = Math.max(0, position.getLine());
    if (line >= lineCount()) {
      return text.length();
    }
    int length = end(line) - lineStarts[line];
    return lineStarts[line] + Math.max(0, Math.min(position.getCharacter(), length));
  }

  private int end(int line) {
    if (line + 1 == lineCount()) {
      return text.length();
    }
    int newline = lineStarts[line + 1] - 1;
    return fed.startsWith("\r", newline - 1) ? newline - 1 : newline;
  }

  private static String plain(String text) {
    String lines = text.replace("\r\n", "\n");
    return lines.substring(
        lines.startsWith("\uFEFF") ? 1 : 0, lines.length() - (lines.endsWith("\n") ? 1 : 0));
  }
}
