package dev.jlit.filecheck.regex;

import org.jspecify.annotations.Nullable;

/**
 * A text that is searched again and again. Once the searches have read it many times over, as those
 * of a large DAG group do, it builds an index. Threads may share it: a race only changes when.
 */
public final class Haystack {
  /** Building the index costs about as much as so many searches of the whole text. */
  private static final int READINGS_BEFORE_INDEXING = 64;

  /** The index takes five times the size of the text. */
  private static final int MAX_INDEXED_BYTES = 16 << 20;

  /** What lies this near is found sooner without the index. */
  private static final int NEARBY_BYTES = 1 << 10;

  final byte[] bytes;
  private final int length;
  private long bytesRead;
  private @Nullable GramIndex index;

  /** The text is the first {@code length} bytes of the array, which must not change. */
  public Haystack(byte[] bytes, int length) {
    this.bytes = bytes;
    this.length = length;
  }

  /** As {@link Bytes#indexOf(byte[], int, int, byte[], int, int, boolean)}. */
  public int indexOf(int from, int to, byte[] needle, int start, int end, boolean ignoreCase) {
    GramIndex known = index;
    int size = end - start;
    if (known != null && size >= GramIndex.GRAM && to - from - size > NEARBY_BYTES) {
      int near = from + NEARBY_BYTES;
      int found = Bytes.indexOf(bytes, from, near + size - 1, needle, start, end, ignoreCase);
      return found >= 0 ? found : known.find(near, to, needle, start, end, ignoreCase);
    }
    int found = Bytes.indexOf(bytes, from, to, needle, start, end, ignoreCase);
    int read = (found < 0 ? to : found) - from;
    if (read > NEARBY_BYTES && known == null && length <= MAX_INDEXED_BYTES) {
      bytesRead += read;
      if (bytesRead > (long) READINGS_BEFORE_INDEXING * length) {
        index = new GramIndex(bytes, length);
      }
    }
    return found;
  }
}
