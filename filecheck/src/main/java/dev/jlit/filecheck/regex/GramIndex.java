package dev.jlit.filecheck.regex;

import java.util.Arrays;

/**
 * The offsets of a text, in buckets by the few bytes that start there, whatever their case. A
 * literal can only lie where its rarest such piece does. Immutable.
 */
final class GramIndex {
  static final int GRAM = Integer.BYTES;

  private static final int CASE_BITS = (int) (Bytes.CASE_BIT * Bytes.EACH_BYTE);
  private static final int GOLDEN_RATIO = 0x9E3779B9;
  private static final int TEXT_BYTES_PER_BUCKET = 4;

  /** What trying a place costs beside its bytes, in bytes that a scan would pass. */
  private static final int COST_OF_A_PLACE = 16;

  private final byte[] text;
  private final int hashShift;

  /** Bucket by bucket, and ascending within each. */
  private final int[] offsets;

  /** Where each bucket begins in {@link #offsets}, and then where the last one ends. */
  private final int[] bucketStarts;

  GramIndex(byte[] text, int length) {
    this.text = text;
    int buckets = Integer.highestOneBit(Math.max(2, length / TEXT_BYTES_PER_BUCKET));
    hashShift = Integer.numberOfLeadingZeros(buckets - 1);
    offsets = new int[Math.max(0, length - GRAM + 1)];
    bucketStarts = new int[buckets + 1];
    for (int at = 0; at < offsets.length; at++) {
      bucketStarts[bucketOf(text, at)]++;
    }
    for (int bucket = 1; bucket <= buckets; bucket++) {
      bucketStarts[bucket] += bucketStarts[bucket - 1];
    }
    for (int at = offsets.length - 1; at >= 0; at--) {
      offsets[--bucketStarts[bucketOf(text, at)]] = at;
    }
  }

  /** As {@link Haystack#indexOf}, for a needle of at least {@link #GRAM} bytes. */
  int find(int from, int to, byte[] needle, int start, int end, boolean ignoreCase) {
    int length = end - start;
    int lead = rarestGram(needle, start, end) - start;
    int bucket = bucketOf(needle, start + lead);
    int stop = bucketStarts[bucket + 1];
    int first = Arrays.binarySearch(offsets, bucketStarts[bucket], stop, from + lead);
    long spent = 0;
    for (int i = first < 0 ? ~first : first; i < stop && offsets[i] - lead <= to - length; i++) {
      int at = offsets[i] - lead;
      int common = Bytes.commonPrefix(text, at, needle, start, length, ignoreCase);
      if (common == length) {
        return at;
      }
      spent += COST_OF_A_PLACE + common;
      if (spent > at - from + (long) COST_OF_A_PLACE * length) {
        return Bytes.indexOf(text, at, to, needle, start, end, ignoreCase); // No piece is rare.
      }
    }
    return -1;
  }

  private int rarestGram(byte[] needle, int start, int end) {
    int rarest = start;
    int fewest = Integer.MAX_VALUE;
    for (int at = start; at <= end - GRAM; at++) {
      int bucket = bucketOf(needle, at);
      int count = bucketStarts[bucket + 1] - bucketStarts[bucket];
      if (count < fewest) {
        rarest = at;
        fewest = count;
      }
    }
    return rarest;
  }

  private int bucketOf(byte[] bytes, int at) {
    int gram =
        (bytes[at] & 0xff)
            | (bytes[at + 1] & 0xff) << 8
            | (bytes[at + 2] & 0xff) << 16
            | bytes[at + 3] << 24;
    return ((gram | CASE_BITS) * GOLDEN_RATIO) >>> hashShift;
  }
}
