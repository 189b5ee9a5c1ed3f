package dev.jlit.filecheck.regex;

import java.nio.ByteBuffer;

/**
 * One long search for a literal that is not empty.
 *
 * <p>Two bytes of the needle, the probes, are compared at eight places at once, and the whole
 * needle only where both agree. After a false alarm the byte that differed becomes a probe, so the
 * search settles on a pair that is rare in this input. If no pair is, Knuth-Morris-Pratt takes over
 * and keeps the time linear.
 */
final class LiteralScan {
  /** Bytes between two looks at the interrupt flag. Short calls also get compiled sooner. */
  private static final int STRETCH = 1 << 12;

  /** Bytes compared in vain for each byte passed, at which the probes are given up. */
  private static final int WASTE_PER_BYTE = 8;

  private final byte[] input;
  private final ByteBuffer words;
  private final byte[] needle;
  private final int start;
  private final int length;
  private final boolean ignoreCase;

  LiteralScan(byte[] input, byte[] needle, int start, int end, boolean ignoreCase) {
    this.input = input;
    this.words = Bytes.words(input);
    this.needle = needle;
    this.start = start;
    this.length = end - start;
    this.ignoreCase = ignoreCase;
  }

  int find(int from, int to) {
    int older = 0;
    int newer = length - 1;
    long wasted = 0;
    int at = from;
    int limit = to - length + 1;
    while (at < limit) {
      SearchInterruptedException.throwIfInterrupted();
      int stop = at + Math.min(limit - at, STRETCH);
      at = skipWords(at, stop, older, newer);
      if (at == stop) {
        continue;
      }
      int common = Bytes.commonPrefix(input, at, needle, start, length, ignoreCase);
      if (common == length) {
        return at;
      }
      if (common != newer) {
        older = newer;
        newer = common;
      }
      at++;
      wasted += common;
      if (wasted > WASTE_PER_BYTE * ((long) at - from + length)) {
        return findWithoutBackingUp(at, to);
      }
    }
    return -1;
  }

  /** The first place where both probes agree, or from which less than a word is left. */
  private int skipWords(int from, int stop, int probeA, int probeB) {
    ByteBuffer view = words;
    long ignored = ignoreCase ? Bytes.CASE_BIT * Bytes.EACH_BYTE : 0;
    long wantedA = (needle[start + probeA] & 0xff) * Bytes.EACH_BYTE;
    long wantedB = (needle[start + probeB] & 0xff) * Bytes.EACH_BYTE;
    int at = from;
    for (; at <= stop - Long.BYTES; at += Long.BYTES) {
      long differs = (view.getLong(at + probeA) ^ wantedA) | (view.getLong(at + probeB) ^ wantedB);
      long hits = Bytes.firstZeroByte(differs & ~ignored);
      if (hits != 0) {
        return at + Long.numberOfTrailingZeros(hits) / Byte.SIZE;
      }
    }
    return at;
  }

  private int findWithoutBackingUp(int from, int to) {
    // border[n] is the length of the longest proper prefix of n needle bytes that also ends them.
    int[] border = new int[length + 1];
    for (int n = 1; n < length; n++) {
      border[n + 1] = extend(border, border[n], needle[start + n]);
    }
    int matched = 0;
    for (int at = from; at < to; at++) {
      if (at % STRETCH == 0) {
        SearchInterruptedException.throwIfInterrupted();
      }
      matched = extend(border, matched, input[at]);
      if (matched == length) {
        return at + 1 - length;
      }
    }
    return -1;
  }

  private int extend(int[] border, int matched, byte next) {
    int n = matched;
    while (!Bytes.same(needle[start + n], next, ignoreCase)) {
      if (n == 0) {
        return 0;
      }
      n = border[n];
    }
    return n + 1;
  }
}
