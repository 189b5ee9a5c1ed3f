package dev.jlit.filecheck.diagnose;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.filecheck.explain.Explanation.Quote;
import dev.jlit.filecheck.explain.Terminal;
import dev.jlit.filecheck.regex.Bytes;
import dev.jlit.filecheck.text.Ascii;
import dev.jlit.filecheck.text.Range;
import dev.jlit.filecheck.text.Source;
import java.util.ArrayList;
import java.util.List;

/** Copies parts of the input, of bounded length. */
final class Quotes {
  private static final int CONTEXT_BYTES = 300;
  private static final int VALUE_BYTES = 2000;
  private static final int COMPLAINTS = 3;
  private static final int COMPLAINT_WINDOW = 1 << 20;
  private static final byte[] ERROR = "error: ".getBytes(UTF_8);

  private Quotes() {}

  /** A range within its line. Of a range that spans lines, the first is kept. */
  static Quote of(Source input, Range range) {
    int limit = Math.min(range.end(), range.start() + CONTEXT_BYTES);
    int end = input.characterStart(Ascii.find(input.bytes(), range.start(), limit, '\n'));
    return new Quote(
        input.lineOf(range.start()),
        before(input, range.start()),
        input.text(range.start(), Math.max(range.start(), end)),
        after(input, end));
  }

  /** The line that holds an offset, without the blanks around it, and cut if long. */
  static String line(Source input, int offset) {
    return after(input, input.startOfLine(input.lineOf(offset))).strip();
  }

  static String before(Source input, int offset) {
    int start = offset;
    while (start > 0 && offset - start < CONTEXT_BYTES && input.bytes()[start - 1] != '\n') {
      start--;
    }
    return input.text(input.characterStart(start), offset);
  }

  static String after(Source input, int offset) {
    int limit = offset + Math.min(CONTEXT_BYTES, input.length() - offset);
    int end = input.characterStart(Ascii.find(input.bytes(), offset, limit, '\n'));
    return input.text(offset, Math.max(offset, end));
  }

  static boolean isCutAfter(Source input, int offset) {
    return input.length() - offset > CONTEXT_BYTES
        && Ascii.find(input.bytes(), offset, offset + CONTEXT_BYTES + 1, '\n')
            > offset + CONTEXT_BYTES;
  }

  static String value(byte[] value) {
    return value.length <= VALUE_BYTES
        ? new String(value, UTF_8)
        : new String(value, 0, VALUE_BYTES, UTF_8) + Terminal.GAP;
  }

  /** The first lines that hold {@code error: }, in any case. */
  static List<String> complaints(Source input) {
    List<String> lines = new ArrayList<>();
    int limit = Math.min(input.length(), COMPLAINT_WINDOW);
    int at = 0;
    while (lines.size() < COMPLAINTS && at < limit) {
      at = Bytes.indexOf(input.bytes(), at, limit, ERROR, 0, ERROR.length, true);
      if (at < 0) {
        break;
      }
      lines.add(before(input, at) + after(input, at));
      at = input.endOfLine(at);
    }
    return lines;
  }
}
