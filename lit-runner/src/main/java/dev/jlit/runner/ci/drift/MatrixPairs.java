package dev.jlit.runner.ci.drift;

import dev.jlit.runner.result.ToolchainDiff;
import dev.jlit.runner.suite.config.Cell;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Pairs the transcripts of a matrix as they come in: each value of a param with the next, all else
 * being equal. It holds a test only until its last cell is in.
 */
final class MatrixPairs {
  /** Two values of one param. */
  private record Step(String param, String before, String after) {}

  private final Map<Step, DifferenceCounter> tallies = new LinkedHashMap<>();
  private final Map<String, Integer> cellCounts = new HashMap<>();
  private final Map<String, Map<Map<String, String>, Pair.Side>> waiting = new HashMap<>();

  MatrixPairs(Collection<Cell> cells, List<Observer.Run> expected) {
    expected.forEach(run -> cellCounts.merge(run.test(), 1, Integer::sum));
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
  }

  /** Whether there are at least two cells to compare. */
  boolean hasSteps() {
    return !tallies.isEmpty();
  }

  /** What the pairs have counted, for each step along an axis. */
  synchronized List<ToolchainDiff> diffs() {
    return tallies.values().stream().map(DifferenceCounter::result).toList();
  }

  /** The test's pairs, if this was its last cell. */
  synchronized List<Pair> add(Observer.Run run, Transcript transcript) {
    Map<Map<String, String>, Pair.Side> arrived =
        waiting.computeIfAbsent(run.test(), fresh -> new LinkedHashMap<>());
    arrived.put(run.cell().params(), new Pair.Side(run, transcript));
    List<Pair> pairs = new ArrayList<>();
    if (arrived.size() == cellCounts.getOrDefault(run.test(), 1)) {
      waiting.remove(run.test());
      tallies.forEach((step, tally) -> addPairs(arrived, step, tally, pairs));
    }
    return pairs;
  }

  private static void addPairs(
      Map<Map<String, String>, Pair.Side> cells,
      Step step,
      DifferenceCounter tally,
      List<Pair> pairs) {
    cells.forEach(
        (params, old) -> {
          Map<String, String> next = new HashMap<>(params);
          Pair.Side now =
              step.before().equals(next.put(step.param(), step.after())) ? cells.get(next) : null;
          if (now != null) {
            pairs.add(new Pair(old, now, tally));
          }
        });
  }
}
