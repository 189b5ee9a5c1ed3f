package dev.jlit.runner.ci.baseline;

import dev.jlit.runner.result.RunSetup;
import dev.jlit.runner.result.TestId;
import dev.jlit.runner.support.JlitException;
import java.io.File;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Decides which cells of a baseline stand for each cell of a run. */
final class CellPairing {
  /**
   * A cell of the run.
   *
   * @param own the baseline's cell in which its results are written
   * @param references the baseline's cells that it must be as good as
   */
  record Pair(Map<String, String> own, List<Map<String, String>> references) {}

  private final Map<List<String>, Pair> pairs = new LinkedHashMap<>();

  CellPairing(Baseline baseline, RunSetup setup) {
    Map<String, Set<Map<String, String>>> stored = new HashMap<>();
    for (Baseline.Entry entry : baseline.tests()) {
      stored.computeIfAbsent(entry.suite(), name -> new LinkedHashSet<>()).add(entry.key().cell());
    }
    for (RunSetup.SuiteSetup suite : setup.suites()) {
      for (RunSetup.CellSetup cell : suite.cells()) {
        Map<String, String> axes = portable(cell.params(), suite);
        Map<String, String> all = portable(setup.params(), suite);
        all.putAll(axes);
        pairs.put(
            List.of(suite.name(), cell.name()),
            pair(axes, all, stored.getOrDefault(suite.name(), Set.of())));
      }
    }
  }

  Pair of(TestId test) {
    Pair pair = pairs.get(List.of(test.suite(), test.cell()));
    if (pair == null) {
      throw new JlitException(
          "the results are damaged: " + test.fullName() + " is in no known cell");
    }
    return pair;
  }

  /** The pairs of a suite, by the name of the run's cell; none if the run lacks the suite. */
  Map<String, Pair> of(String suite) {
    Map<String, Pair> found = new LinkedHashMap<>();
    pairs.forEach(
        (key, pair) -> {
          if (key.get(0).equals(suite)) {
            found.put(key.get(1), pair);
          }
        });
    return found;
  }

  /**
   * A cell is held to its own entries. Without any, it is held to those that its params do not
   * contradict, or else, like a compiler that is new to the matrix, to all.
   */
  private static Pair pair(
      Map<String, String> axes, Map<String, String> all, Set<Map<String, String>> stored) {
    Optional<Map<String, String>> own =
        stored.stream()
            .filter(cell -> includes(cell, axes) && includes(all, cell))
            .max(Comparator.comparing(Map::size));
    if (own.isPresent()) {
      return new Pair(own.get(), List.of(own.get()));
    }
    List<Map<String, String>> agreeing = stored.stream().filter(cell -> agree(cell, all)).toList();
    return new Pair(axes, agreeing.isEmpty() ? List.copyOf(stored) : agreeing);
  }

  private static boolean includes(Map<String, String> whole, Map<String, String> part) {
    return whole.entrySet().containsAll(part.entrySet());
  }

  private static boolean agree(Map<String, String> one, Map<String, String> other) {
    return one.entrySet().stream()
        .allMatch(p -> p.getValue().equals(other.getOrDefault(p.getKey(), p.getValue())));
  }

  /** The params, with each absolute path cut to as much of its end as sets it apart on its axis. */
  private static Map<String, String> portable(
      Map<String, String> params, RunSetup.SuiteSetup suite) {
    Map<String, String> portable = new TreeMap<>();
    params.forEach(
        (param, value) -> {
          List<String> rivals =
              suite.cells().stream()
                  .map(cell -> cell.params().getOrDefault(param, value))
                  .filter(other -> !other.equals(value))
                  .toList();
          portable.put(param, new File(value).isAbsolute() ? shortestEnd(value, rivals) : value);
        });
    return portable;
  }

  private static String shortestEnd(String path, List<String> rivals) {
    for (int cut = path.length() - 2; cut > 0; cut--) {
      String end = path.substring(cut);
      boolean startsAName = end.startsWith("/") || end.startsWith(File.separator);
      if (startsAName && rivals.stream().noneMatch(rival -> ("/" + rival).endsWith(end))) {
        return end.substring(1);
      }
    }
    return path;
  }
}
