package dev.jlit.filecheck;

import dev.jlit.filecheck.text.Source;
import java.util.zip.CRC32C;

/**
 * The input of a failed check as the matcher saw it, so that a {@link Span} can be looked up.
 *
 * @param text its first whole lines, of at most {@value #MAX_BYTES} bytes
 * @param isCut whether more follows
 * @param checksumOfRest the CRC-32C of what follows
 */
public record CheckedInput(String text, boolean isCut, long checksumOfRest) {
  /** How much of an input is kept. */
  public static final int MAX_BYTES = 1 << 20;

  /** That of a result which has no mismatches. */
  public static final CheckedInput NONE = new CheckedInput("", false, 0);

  static CheckedInput of(Source input) {
    int length = input.length();
    int end = length <= MAX_BYTES ? length : input.startOfLine(input.lineOf(MAX_BYTES));
    CRC32C rest = new CRC32C();
    rest.update(input.bytes(), end, length - end);
    return new CheckedInput(input.text(0, end), end < length, rest.getValue());
  }
}
