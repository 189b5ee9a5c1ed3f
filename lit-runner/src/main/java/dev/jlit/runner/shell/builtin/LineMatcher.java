package dev.jlit.runner.shell.builtin;

import dev.jlit.runner.util.Interrupts;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds what differs between two lists of lines by Ratcliff and Obershelp's method, so that hunks
 * come out as they do under lit: take the longest common run, and repeat on each side of it.
 */
public final class LineMatcher {
  /** Lines {@code [aStart, aEnd)} of one file beside {@code [bStart, bEnd)} of the other. */
  public record Region(int aStart, int aEnd, int bStart, int bEnd) {}

  /** What is left to match, where no common run is longer than {@code limit}. */
  private record Rest(Region region, int limit) {}

  /** From this many lines on, one that makes up over 1% of the file cannot anchor a run. */
  private static final int LONG_FILE_LINES = 200;

  /** The method can take cubic time. After this many steps, what is left counts as changed. */
  private static final long MAX_STEPS = 50_000_000;

  private final List<String> a;
  private final List<String> b;

  /** For each line of a. */
  private final List<List<Integer>> placesInB = new ArrayList<>();

  // For each line of b, the length of the common run that ends there, and in which round.
  private final int[] runLength;
  private final long[] runRound;
  private long round;
  private long steps;

  private LineMatcher(List<String> a, List<String> b) {
    this.a = a;
    this.b = b;
    runLength = new int[b.size()];
    runRound = new long[b.size()];
    Map<String, List<Integer>> places = new HashMap<>();
    for (int j = 0; j < b.size(); j++) {
      places.computeIfAbsent(b.get(j), line -> new ArrayList<>(1)).add(j);
    }
    if (b.size() >= LONG_FILE_LINES) {
      places.values().removeIf(some -> some.size() > b.size() / 100 + 1);
    }
    for (String line : a) {
      placesInB.add(places.getOrDefault(line, List.of()));
    }
  }

  /** The regions that differ, in order. All lines between them are equal. */
  public static List<Region> changes(List<String> a, List<String> b) throws InterruptedIOException {
    LineMatcher matcher = new LineMatcher(a, b);
    List<Region> changes = new ArrayList<>();
    ArrayDeque<Rest> open = new ArrayDeque<>();
    open.push(new Rest(new Region(0, a.size(), 0, b.size()), a.size()));
    while (!open.isEmpty()) {
      Interrupts.stopIfInterrupted();
      Rest rest = open.pop();
      Region region = rest.region;
      Region anchor = matcher.longestRun(region, rest.limit);
      Region run = matcher.widen(anchor, region);
      int limit = anchor.aEnd - anchor.aStart;
      if (run.aStart < run.aEnd) {
        open.push(new Rest(new Region(run.aEnd, region.aEnd, run.bEnd, region.bEnd), limit));
        open.push(
            new Rest(new Region(region.aStart, run.aStart, region.bStart, run.bStart), limit));
      } else if (region.aStart < region.aEnd || region.bStart < region.bEnd) {
        changes.add(region);
      }
    }
    return changes;
  }

  /** Of equally long runs, the one that starts first in a, and then first in b. */
  private Region longestRun(Region within, int limit) {
    int aStart = within.aStart;
    int bStart = within.bStart;
    int length = 0;
    round++;
    for (int i = within.aStart; i < within.aEnd && length < limit && steps++ < MAX_STEPS; i++) {
      round++;
      List<Integer> places = placesInB.get(i);
      steps += places.size();
      int rowLength = 0;
      int rowEnd = 0;
      for (int k = places.size() - 1; k >= 0; k--) { // Backwards, so that j - 1 is still unchanged.
        int j = places.get(k);
        if (j >= within.bStart && j < within.bEnd) {
          runLength[j] = j > 0 && runRound[j - 1] == round - 1 ? runLength[j - 1] + 1 : 1;
          runRound[j] = round;
          if (runLength[j] >= rowLength) {
            rowLength = runLength[j];
            rowEnd = j;
          }
        }
      }
      if (rowLength > length) {
        length = rowLength;
        aStart = i - length + 1;
        bStart = rowEnd - length + 1;
      }
    }
    return new Region(aStart, aStart + length, bStart, bStart + length);
  }

  /** Takes in the equal lines on both sides that were too common to anchor the run. */
  private Region widen(Region run, Region within) {
    int before = 0;
    while (run.aStart - before > within.aStart
        && run.bStart - before > within.bStart
        && a.get(run.aStart - before - 1).equals(b.get(run.bStart - before - 1))) {
      before++;
    }
    int after = 0;
    while (run.aEnd + after < within.aEnd
        && run.bEnd + after < within.bEnd
        && a.get(run.aEnd + after).equals(b.get(run.bEnd + after))) {
      after++;
    }
    return new Region(run.aStart - before, run.aEnd + after, run.bStart - before, run.bEnd + after);
  }
}
