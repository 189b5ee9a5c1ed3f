package dev.jlit.filecheck.match;

import dev.jlit.filecheck.text.Range;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The parts of the input that a group of consecutive DAG directives has taken so far. */
final class DagGroup {
  private final boolean allowOverlap;

  /** Disjoint, and sorted by end and then start. Empty if overlaps are allowed. */
  private final TreeMap<Long, Range> taken = new TreeMap<>();

  /** For each pattern, where the last search that is sure to be discarded again began. */
  private final Map<String, Integer> passed = new HashMap<>();

  private int start = Integer.MAX_VALUE;
  private int end = -1;

  DagGroup(boolean allowOverlap) {
    this.allowOverlap = allowOverlap;
  }

  /** Takes a match and returns null, or returns the earlier match that is in its way. */
  @Nullable Range take(int from, int to) {
    if (!allowOverlap) {
      Map.Entry<Long, Range> next = taken.ceilingEntry(key(0, from + 1));
      if (next != null && next.getValue().start() < to) {
        return next.getValue();
      }
      taken.put(key(from, to), new Range(from, to));
    }
    start = Math.min(start, from);
    end = Math.max(end, to);
    return null;
  }

  /**
   * Where to go on after a search from {@code at} met a rival that ends at {@code next}. Equal
   * patterns take the same steps, so each skips to the last step of the one before it, and N of
   * them take linear time. That step is repeated because even a discarded match sets variables.
   */
  int passOver(String pattern, int at, int next) {
    int known = passed.getOrDefault(pattern, at);
    passed.put(pattern, Math.max(known, at));
    return Math.max(known, next);
  }

  boolean isEmpty() {
    return end < 0;
  }

  int start() {
    return start;
  }

  int end() {
    return end;
  }

  private static long key(int from, int to) {
    return (long) to << Integer.SIZE | from;
  }
}
