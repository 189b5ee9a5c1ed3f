package dev.jlit.filecheck.match;

import dev.jlit.filecheck.text.Range;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parts of the input that a group of consecutive DAG directives has taken so far. */
final class DagGroup {
  private final boolean allowOverlap;

  /** Sorted and disjoint; when overlaps are allowed, one range that spans all matches. */
  private final List<Range> taken = new ArrayList<>();

  DagGroup(boolean allowOverlap) {
    this.allowOverlap = allowOverlap;
  }

  /** Takes a match and returns null, or returns the earlier match that is in its way. */
  @Nullable Range take(int start, int end) {
    if (allowOverlap && !taken.isEmpty()) {
      taken.set(0, new Range(Math.min(start, start()), Math.max(end, end())));
      return null;
    }
    int index = firstEndingAfter(start);
    if (index < taken.size() && taken.get(index).start() < end) {
      return taken.get(index);
    }
    taken.add(index, new Range(start, end));
    return null;
  }

  int start() {
    return taken.get(0).start();
  }

  int end() {
    return taken.get(taken.size() - 1).end();
  }

  private int firstEndingAfter(int offset) {
    int low = 0;
    int high = taken.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (taken.get(middle).end() > offset) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
