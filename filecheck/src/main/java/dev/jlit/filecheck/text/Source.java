package dev.jlit.filecheck.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.filecheck.regex.Bytes;
import dev.jlit.filecheck.regex.Haystack;
import org.jspecify.annotations.Nullable;

/** A named text, held as bytes that nobody changes. Safe to share between threads. */
public final class Source {
  private static final int BLOCK_BITS = 10;

  /** Further into a line, columns count bytes: decoding all that comes before would be slow. */
  private static final int DECODED_BYTES = 64 << 10;

  private final String name;
  private final byte[] bytes;
  private final int length;
  private final Haystack haystack;

  /** The number of newlines before each block. Only a diagnostic needs it, so it is built late. */
  private volatile int @Nullable [] newlinesBefore;

  /** Takes over the array, whose first {@code length} bytes are the text. */
  public Source(String name, byte[] bytes, int length) {
    this.name = name;
    this.bytes = bytes;
    this.length = length;
    this.haystack = new Haystack(bytes, length);
  }

  /** A text exactly as given, in UTF-8. */
  public static Source of(String name, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return new Source(name, bytes, bytes.length);
  }

  /** A text that holds arguments, with their {@link EscapedBytes}. */
  public static Source ofArguments(String name, String text) {
    byte[] bytes = EscapedBytes.encode(text);
    return new Source(name, bytes, bytes.length);
  }

  public String name() {
    return name;
  }

  /** The array itself, not a copy; it may be longer than the text. */
  public byte[] bytes() {
    return bytes;
  }

  public int length() {
    return length;
  }

  /** The text, for searches that may go far. */
  public Haystack haystack() {
    return haystack;
  }

  /** A part of the text, decoded as UTF-8. */
  public String text(int start, int end) {
    return new String(bytes, start, end - start, UTF_8);
  }

  /** The line that holds an offset, counted from 1. */
  public int lineOf(int offset) {
    int block = offset >>> BLOCK_BITS;
    return 1 + index()[block] + countNewlines(block << BLOCK_BITS, offset);
  }

  /** The column of an offset, counted from 1 in the {@code char}s of its line. */
  public int columnOf(int offset) {
    int start = startOfLine(lineOf(offset));
    int decoded = Math.min(offset - start, DECODED_BYTES);
    return text(start, start + decoded).length() + (offset - start - decoded) + 1;
  }

  /** The offset at which a line starts, or the text's length if there is no such line. */
  public int startOfLine(int line) {
    int[] index = index();
    int low = 0;
    int high = index.length - 1;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (index[middle] < line - 1) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    int at = low << BLOCK_BITS;
    for (int missing = line - 1 - index[low]; missing > 0 && at < length; at++) {
      if (bytes[at] == '\n') {
        missing--;
      }
    }
    return at;
  }

  /** The offset of the first newline from an offset on, or the text's length. */
  public int endOfLine(int offset) {
    int at = Bytes.indexOf(bytes, offset, length, (byte) '\n');
    return at < 0 ? length : at;
  }

  /** Where the columns of an offset are counted from: just past the previous LF or CR. */
  public int columnOrigin(int offset) {
    int at = offset;
    while (at > 0 && !Ascii.isLineEnd(bytes[at - 1])) {
      at--;
    }
    return at;
  }

  /** The offset itself or, inside a UTF-8 sequence, the offset at which that sequence starts. */
  public int characterStart(int offset) {
    int at = offset;
    while (at > 0 && at > offset - 3 && at < length && (bytes[at] & 0xC0) == 0x80) {
      at--;
    }
    return at;
  }

  private int[] index() {
    int[] index = newlinesBefore;
    if (index == null) {
      index = new int[(length >>> BLOCK_BITS) + 1];
      for (int block = 1; block < index.length; block++) {
        int end = block << BLOCK_BITS;
        index[block] = index[block - 1] + countNewlines(end - (1 << BLOCK_BITS), end);
      }
      newlinesBefore = index;
    }
    return index;
  }

  private int countNewlines(int start, int end) {
    return Bytes.count(bytes, start, end, (byte) '\n');
  }
}
