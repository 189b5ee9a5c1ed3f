package dev.jlit.filecheck.regex;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Fast searches in ranges of bytes. Each range includes {@code from} and excludes {@code to}.
 * Ignoring case concerns the ASCII letters only.
 */
public final class Bytes {
  /** The bit in which the two cases of a letter differ. */
  static final int CASE_BIT = 0x20;

  /** Multiplying a byte by this copies it into each byte of a word. */
  public static final long EACH_BYTE = 0x0101010101010101L;

  private static final long LOW_BITS = 0x7f * EACH_BYTE;

  /** How far a search goes byte by byte before reading words is worth its set-up. */
  private static final int NEARBY = 64;

  private Bytes() {}

  /** The offset of the first occurrence of the needle in the range, or -1. */
  public static int indexOf(byte[] input, int from, int to, byte[] needle, boolean ignoreCase) {
    return indexOf(input, from, to, needle, 0, needle.length, ignoreCase);
  }

  /**
   * The offset of the first occurrence of part of an array in the range, or -1. The time is linear.
   *
   * @throws SearchInterruptedException if the thread is interrupted during a long search
   */
  public static int indexOf(
      byte[] input, int from, int to, byte[] needle, int start, int end, boolean ignoreCase) {
    int length = end - start;
    int last = to - length;
    if (length == 0) {
      return from <= to ? from : -1;
    }
    int ignored = ignoreCase ? CASE_BIT : 0;
    int first = needle[start] | ignored;
    int stop = from + Math.min(last - from + 1, NEARBY);
    for (int at = from; at < stop; at++) {
      if ((input[at] | ignored) == first
          && commonPrefix(input, at, needle, start, length, ignoreCase) == length) {
        return at;
      }
    }
    return stop > last ? -1 : new LiteralScan(input, needle, start, end, ignoreCase).find(stop, to);
  }

  /** The offset of the first such byte in the range, or -1. */
  public static int indexOf(byte[] input, int from, int to, byte b) {
    int at = from;
    if (to - from > NEARBY) {
      ByteBuffer words = words(input);
      long wanted = (b & 0xff) * EACH_BYTE;
      while (at <= to - Long.BYTES && firstZeroByte(words.getLong(at) ^ wanted) == 0) {
        at += Long.BYTES;
      }
    }
    while (at < to && input[at] != b) {
      at++;
    }
    return at < to ? at : -1;
  }

  /** The offset of the last such byte in the range, or -1. */
  public static int lastIndexOf(byte[] input, int from, int to, byte b) {
    int at = to - 1;
    while (at >= from && input[at] != b) {
      at--;
    }
    return at >= from ? at : -1;
  }

  /** How many such bytes the range holds. */
  public static int count(byte[] input, int from, int to, byte b) {
    int count = 0;
    int at = from;
    if (to - from > NEARBY) {
      ByteBuffer words = words(input);
      long wanted = (b & 0xff) * EACH_BYTE;
      for (; at <= to - Long.BYTES; at += Long.BYTES) {
        // The multiplication adds up the eight bytes in the top one.
        count += (int) (((zeroBytes(words.getLong(at) ^ wanted) >>> 7) * EACH_BYTE) >>> 56);
      }
    }
    for (; at < to; at++) {
      count += input[at] == b ? 1 : 0;
    }
    return count;
  }

  /** How many leading bytes, up to {@code length}, the two places have in common. */
  static int commonPrefix(byte[] a, int aAt, byte[] b, int bAt, int length, boolean ignoreCase) {
    int i = 0;
    while (i < length && same(a[aAt + i], b[bAt + i], ignoreCase)) {
      i++;
    }
    return i;
  }

  static boolean same(byte a, byte b, boolean ignoreCase) {
    return a == b || (ignoreCase && (a ^ b) == CASE_BIT && isLetter(a));
  }

  /** A view that reads eight bytes at once. A VarHandle would add to the JVM's start-up. */
  public static ByteBuffer words(byte[] input) {
    return ByteBuffer.wrap(input).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Sets the top bit of each byte of the word that is zero, and clears every other bit. */
  public static long zeroBytes(long word) {
    return ~(((word & LOW_BITS) + LOW_BITS) | word | LOW_BITS);
  }

  /** As {@link #zeroBytes} up to the first such byte, and quicker; higher bits mean nothing. */
  static long firstZeroByte(long word) {
    return (word - EACH_BYTE) & ~word & ~LOW_BITS;
  }

  static boolean isLetter(int c) {
    return (c | CASE_BIT) >= 'a' && (c | CASE_BIT) <= 'z';
  }

  static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  static boolean isWord(int c) {
    return isLetter(c) || isDigit(c) || c == '_';
  }
}
