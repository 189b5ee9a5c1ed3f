package dev.jlit.runner.ci.drift;

import dev.jlit.runner.result.ToolchainDiff;
import dev.jlit.runner.suite.config.Cell;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Compares toolchains as the transcripts of their tests come in. Of a matrix it compares each value
 * of a param with the next, all else being equal, and holds a test only until its last cell is in.
 */
public final class ToolchainComparison {
  /** Two values of one param. */
  private record Step(String param, String before, String after) {}

  private final Map<Step, DifferenceCounter> tallies = new LinkedHashMap<>();
  private final Map<String, Map<Map<String, String>, Transcript>> waiting = new HashMap<>();
  private final SortedMap<String, Transcript> single = new TreeMap<>();
  private final boolean keepsSingle;

  /** Without a matrix there is one cell, whose transcripts are kept for a snapshot. */
  public ToolchainComparison(Collection<Cell> cells) {
    Map<String, Set<String>> axes = new LinkedHashMap<>();
    for (Cell cell : cells) {
      cell.params()
          .forEach(
              (param, value) ->
                  axes.computeIfAbsent(param, fresh -> new LinkedHashSet<>()).add(value));
    }
    axes.forEach(
        (param, distinct) -> {
          List<String> values = List.copyOf(distinct);
          for (int i = 1; i < values.size(); i++) {
            Step step = new Step(param, values.get(i - 1), values.get(i));
            tallies.put(
                step,
                new DifferenceCounter(param + "=" + step.before(), param + "=" + step.after()));
          }
        });
    keepsSingle = tallies.isEmpty();
  }

  /** Whether there are at least two cells to compare. */
  public boolean hasMatrix() {
    return !keepsSingle;
  }

  /** One for each step along an axis of the matrix. */
  public synchronized List<ToolchainDiff> diffs() {
    return tallies.values().stream().map(DifferenceCounter::result).toList();
  }

  /** Of a run without a matrix. */
  public synchronized Snapshot snapshot() {
    return new Snapshot(single);
  }

  /** {@code cells} is how many the test has in all. */
  synchronized void add(String test, Cell cell, int cells, Transcript transcript) {
    if (keepsSingle) {
      single.put(test, transcript);
      return;
    }
    Map<Map<String, String>, Transcript> arrived =
        waiting.computeIfAbsent(test, fresh -> new LinkedHashMap<>());
    arrived.put(cell.params(), transcript);
    if (arrived.size() == cells) {
      waiting.remove(test);
      tallies.forEach((step, tally) -> compare(arrived, step, tally));
    }
  }

  private static void compare(
      Map<Map<String, String>, Transcript> cells, Step step, DifferenceCounter tally) {
    cells.forEach(
        (params, old) -> {
          Map<String, String> next = new HashMap<>(params);
          Transcript now =
              step.before().equals(next.put(step.param(), step.after())) ? cells.get(next) : null;
          if (now != null) {
            tally.compare(old, now);
          }
        });
  }
}
