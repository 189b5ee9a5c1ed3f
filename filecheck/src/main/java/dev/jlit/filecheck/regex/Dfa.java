package dev.jlit.filecheck.regex;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Scans a long range for the neighbourhood of the first match, with one table look-up for each
 * byte. States are built when first reached, and all are dropped when there are too many.
 *
 * <p>A state is the sorted list of live threads followed by a byte that stands for the previous
 * one. It is known by the offset of its row in the table. A state without threads is idle: no match
 * that started earlier is still possible.
 */
final class Dfa {
  private static final int ROW = 256;
  private static final int MAX_STATES = 2048;
  private static final int MAX_STORED_THREADS = 1 << 20;

  /** In the table: not yet worked out. So that this can be zero, the first row is unused. */
  private static final int UNKNOWN = 0;

  /** In the table: a match ends before this byte. */
  private static final int MATCHED = -1;

  /** One byte of each kind that anchors tell apart. Their idle states have the first rows. */
  private static final byte[] CONTEXTS = {' ', '\n', 'a'};

  private static final int FIRST_BUSY = (1 + CONTEXTS.length) * ROW;

  /** Bytes between two tries of the prefilter. The gap widens while it skips nothing. */
  private static final int MIN_STRETCH = 64;

  private static final int MAX_STRETCH = 1 << 14;

  private final Search search;
  private final Closure closure;
  private final boolean hasAnchors;
  private final List<int[]> states = new ArrayList<>();
  private final Map<IntBuffer, Integer> rows = new HashMap<>();
  private int storedThreads;
  private int[] table = new int[16 * ROW];
  private int state;
  private int lastIdle;

  Dfa(Search search, Instructions program, Closure closure) {
    this.search = search;
    this.closure = closure;
    hasAnchors = program.hasAnchors();
    addIdleStates();
  }

  /**
   * An offset from {@code from} on, at or shortly before the first match; or -1 if there is none.
   */
  int approach(int from, Prefilter prefilter) {
    int at = restart(from);
    int stretch = MIN_STRETCH;
    while (at < search.to) {
      SearchInterruptedException.throwIfInterrupted();
      at = scan(at, at + Math.min(stretch, search.to - at));
      if (state == MATCHED) {
        return lastIdle;
      }
      int next = prefilter.firstStart(lastIdle);
      if (next < 0) {
        return -1;
      }
      stretch = next > at ? MIN_STRETCH : Math.min(2 * stretch, MAX_STRETCH);
      at = next > at ? restart(next) : at;
    }
    return transition(search.after(at)) == MATCHED ? lastIdle : -1;
  }

  private int restart(int at) {
    state = (1 + context(search.before(at))) * ROW;
    lastIdle = at;
    return at;
  }

  /** Runs to the end of a stretch or of a match. */
  private int scan(int from, int stop) {
    int at = runKnown(from, stop);
    while (at < stop) {
      state = transition(search.input[at]);
      if (state == MATCHED) {
        break;
      }
      at = runKnown(at + 1, stop);
    }
    return at;
  }

  /** Runs until the table holds no next state. */
  private int runKnown(int from, int stop) {
    byte[] input = search.input;
    int[] next = table;
    int current = state;
    int idle = lastIdle;
    int at = from;
    for (; at < stop; at++) {
      idle = current < FIRST_BUSY ? at : idle;
      int following = next[current + (input[at] & 0xff)];
      if (following <= UNKNOWN) {
        break;
      }
      current = following;
    }
    state = current;
    lastIdle = idle;
    return at;
  }

  /** Works out the state after a byte. */
  private int transition(byte b) {
    int[] threads = states.get(state / ROW - 1);
    closure.begin(CONTEXTS[threads[threads.length - 1]], b);
    closure.followAll(0);
    for (int i = 0; i < threads.length - 1; i++) {
      closure.followAll(threads[i]);
    }
    if (closure.matched()) {
      return MATCHED;
    }
    int count = closure.survivorCount();
    int[] next = Arrays.copyOf(closure.survivors(), count + 1);
    Arrays.sort(next, 0, count);
    next[count] = context(b);
    if (states.size() >= MAX_STATES || storedThreads >= MAX_STORED_THREADS) {
      forgetStates();
      return rowOf(next);
    }
    int row = rowOf(next);
    table[state + (b & 0xff)] = row;
    return row;
  }

  private int context(byte b) {
    if (hasAnchors && b == '\n') {
      return 1;
    }
    return hasAnchors && Bytes.isWord(b) ? 2 : 0;
  }

  private int rowOf(int[] threads) {
    int fresh = (states.size() + 1) * ROW;
    Integer known = rows.putIfAbsent(IntBuffer.wrap(threads), fresh);
    if (known != null) {
      return known;
    }
    states.add(threads);
    storedThreads += threads.length;
    if (fresh == table.length) {
      table = Arrays.copyOf(table, 2 * fresh);
    }
    return fresh;
  }

  private void forgetStates() {
    Arrays.fill(table, 0, (states.size() + 1) * ROW, UNKNOWN);
    states.clear();
    rows.clear();
    storedThreads = 0;
    addIdleStates();
  }

  private void addIdleStates() {
    for (int context = 0; context < CONTEXTS.length; context++) {
      rowOf(new int[] {context});
    }
  }
}
