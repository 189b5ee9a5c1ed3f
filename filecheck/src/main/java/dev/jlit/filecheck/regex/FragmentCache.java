package dev.jlit.filecheck.regex;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import org.jspecify.annotations.Nullable;

/**
 * Parses each of the few regexes that a check file repeats only once. Its size is fixed. Threads
 * may share it: fragments are immutable, so a race costs only a second parse.
 */
public final class FragmentCache {
  private static final int BUCKETS = 256;

  /** Two entries for each bucket, the newer first. */
  private final @Nullable Fragment[] entries = new Fragment[2 * BUCKETS];

  /** An empty cache. */
  public FragmentCache() {}

  /** As {@link Fragment#parse}, for a range of bytes. */
  public Fragment parse(byte[] source, int from, int to) throws RegexSyntaxException {
    int hash = 0;
    for (int i = from; i < to; i++) {
      hash = 31 * hash + source[i];
    }
    int bucket = 2 * (hash & (BUCKETS - 1));
    for (int i = bucket; i < bucket + 2; i++) {
      Fragment known = entries[i];
      if (known != null && spells(known.source(), source, from, to)) {
        return known;
      }
    }
    Fragment parsed = RegexParser.parse(new String(source, from, to - from, ISO_8859_1));
    entries[bucket + 1] = entries[bucket];
    entries[bucket] = parsed;
    return parsed;
  }

  /** As {@link Fragment#parse}. */
  public Fragment parse(String source) throws RegexSyntaxException {
    byte[] bytes = source.getBytes(ISO_8859_1);
    return spells(source, bytes, 0, bytes.length)
        ? parse(bytes, 0, bytes.length)
        : Fragment.parse(source);
  }

  private static boolean spells(String text, byte[] bytes, int from, int to) {
    if (text.length() != to - from) {
      return false;
    }
    for (int i = from; i < to; i++) {
      if (text.charAt(i - from) != (bytes[i] & 0xff)) {
        return false;
      }
    }
    return true;
  }
}
