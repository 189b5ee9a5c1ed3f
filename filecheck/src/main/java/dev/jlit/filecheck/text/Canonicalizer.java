package dev.jlit.filecheck.text;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a text in place, piece by piece as it is read: CRLF becomes LF and, unless whitespace is
 * strict, each run of blanks becomes one space.
 */
final class Canonicalizer {
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;
  private static final long SPACES = ONES * ' ';

  /** Below this size, loading and compiling the word-at-a-time code costs more than it saves. */
  private static final int LARGE = 1 << 20;

  /** Plain bytes in a row after which the rest of a line is likely to be plain too. */
  private static final int PLAIN_RUN = 48;

  private final byte[] text;
  private final boolean squeezeBlanks;
  private final @Nullable ByteBuffer words;
  private int length;
  private byte previous;

  /** Continues the canonical text that fills the first {@code length} bytes of the array. */
  Canonicalizer(byte[] text, int length, boolean strictWhitespace) {
    this.text = text;
    this.length = length;
    this.previous = length == 0 ? 0 : text[length - 1];
    this.squeezeBlanks = !strictWhitespace;
    this.words = text.length < LARGE ? null : ByteBuffer.wrap(text).order(ByteOrder.nativeOrder());
  }

  /** The length of the canonical text so far. The next piece must not start before it. */
  int length() {
    return length;
  }

  /** Appends the canonical form of a later part of the same array. */
  void append(int start, int end) {
    int at = start;
    while (at < end) {
      at = appendBytes(at, end);
      if (words != null) {
        at = appendWords(words, at, end);
      }
    }
  }

  /** Goes on until the end or a long run of bytes that needed no change. */
  private int appendBytes(int start, int end) {
    byte[] bytes = text;
    int out = length;
    byte last = previous;
    int at = start;
    int stop = start + Math.min(PLAIN_RUN, end - start);
    while (at < stop) {
      byte c = bytes[at++];
      if (c <= ' ') {
        if (c == '\t' && squeezeBlanks) {
          c = ' ';
        }
        if ((c == ' ' && last == ' ' && squeezeBlanks) || (c == '\n' && last == '\r')) {
          out--;
          stop = at + Math.min(PLAIN_RUN, end - at);
        }
      }
      bytes[out++] = c;
      last = c;
    }
    length = out;
    previous = last;
    return at;
  }

  /** Takes eight bytes at a time for as long as none of them can need a change. */
  private int appendWords(ByteBuffer view, int start, int end) {
    if (start == end || text[start] <= ' ') {
      return start;
    }
    int at = start;
    for (int last = end - Long.BYTES; at < last; at += Long.BYTES) {
      long word = view.getLong(at);
      long next = view.getLong(at + 1);
      long spacePairs = (word ^ SPACES) | (next ^ SPACES);
      long controls = (word - ONES * ('\r' + 1)) & ~word;
      if (((controls | ((spacePairs - ONES) & ~spacePairs)) & HIGH_BITS) != 0) {
        break;
      }
    }
    if (at > start) {
      previous = text[at - 1];
      if (length != start) {
        System.arraycopy(text, start, text, length, at - start);
      }
      length += at - start;
    }
    return at;
  }
}
