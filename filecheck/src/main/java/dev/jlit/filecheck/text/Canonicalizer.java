package dev.jlit.filecheck.text;

import dev.jlit.filecheck.regex.Bytes;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a text in place, piece by piece as it is read: CRLF becomes LF and, unless whitespace is
 * strict, each run of blanks becomes one space.
 */
final class Canonicalizer {
  private static final long SPACES = Bytes.EACH_BYTE * ' ';
  private static final long TABS = Bytes.EACH_BYTE * '\t';
  private static final long RETURNS = Bytes.EACH_BYTE * '\r';

  /** Below this size, loading and compiling the word-at-a-time code costs more than it saves. */
  private static final int LARGE = 1 << 20;

  /** At most so many bytes are taken as words in one call. Short calls get compiled sooner. */
  private static final int STRETCH = 2 << 10;

  private final byte[] text;
  private final int origin;
  private final boolean squeezeBlanks;
  private final @Nullable ByteBuffer words;
  private int length;

  /** Continues the canonical text that fills the first {@code length} bytes of the array. */
  Canonicalizer(byte[] text, int length, boolean strictWhitespace) {
    this(text, 0, length, strictWhitespace);
  }

  /** The same for a text that starts at an origin. The bytes before that are never touched. */
  Canonicalizer(byte[] text, int origin, int length, boolean strictWhitespace) {
    this.text = text;
    this.origin = origin;
    this.length = length;
    this.squeezeBlanks = !strictWhitespace;
    this.words = text.length < LARGE ? null : Bytes.words(text);
  }

  /** Whether the form of a byte, or of the one after it, may depend on the other. */
  static boolean mayMergeWithNext(byte c) {
    return c == '\r' || Ascii.isBlank(c);
  }

  /** The length of the canonical text so far. The next piece must not start before it. */
  int length() {
    return length;
  }

  /** Appends the canonical form of a later part of the same array. */
  void append(int start, int end) {
    ByteBuffer view = words;
    if (view == null) {
      appendBytes(start, end);
      return;
    }
    int at = start;
    while (at < end) {
      if (last() != '\r') {
        at = appendWords(view, at, at + Math.min(STRETCH, end - at));
      }
      int stop = at + Math.min(Long.BYTES, end - at);
      appendBytes(at, stop);
      at = stop;
    }
  }

  private byte last() {
    return length == origin ? 0 : text[length - 1];
  }

  private void appendBytes(int start, int end) {
    byte[] bytes = text;
    int out = length;
    byte last = last();
    for (int at = start; at < end; at++) {
      byte c = bytes[at];
      if (c <= ' ') {
        if (c == '\t' && squeezeBlanks) {
          c = ' ';
        }
        if ((c == ' ' && last == ' ' && squeezeBlanks) || (c == '\n' && last == '\r')) {
          out--;
        }
      }
      bytes[out++] = c;
      last = c;
    }
    length = out;
  }

  /** Takes eight bytes at a time, until they hold a CR. A mask has the top bits of some bytes. */
  private int appendWords(ByteBuffer view, int start, int end) {
    long squeezed = squeezeBlanks ? -1 : 0;
    long afterBlank = last() == ' ' ? 0x80 : 0;
    int out = length;
    int at = start;
    for (; at <= end - Long.BYTES; at += Long.BYTES) {
      long word = view.getLong(at);
      // A tab and a CR differ in one bit, so one test finds both.
      long tabs = Bytes.zeroBytes((word | (TABS ^ RETURNS)) ^ RETURNS);
      if (tabs != 0) {
        if (Bytes.zeroBytes(word ^ RETURNS) != 0) {
          break;
        }
        word ^= ((tabs & squeezed) >>> 7) * ('\t' ^ ' ');
      }
      long blanks = Bytes.zeroBytes(word ^ SPACES) & squeezed;
      long surplus = blanks & (blanks << Byte.SIZE | afterBlank);
      afterBlank = blanks >>> (Long.SIZE - Byte.SIZE);
      int kept = Long.BYTES;
      for (; surplus != 0; kept--) {
        long before = ((surplus & -surplus) >>> 7) - 1;
        word = (word & before) | (word >>> Byte.SIZE & ~before);
        surplus = (surplus & (surplus - 1)) >>> Byte.SIZE;
      }
      view.putLong(out, word);
      out += kept;
    }
    length = out;
    return at;
  }
}
