package dev.jlit.runner.ci.report;

import dev.jlit.runner.ci.baseline.Judgement;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunSetup.CellSetup;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.result.ToolchainDiff;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the steps along the axes of a matrix, and what each does with all else being equal. */
final class MatrixUpgrades {
  /** On a longer axis only neighbours are paired, as the pairs would outgrow the results. */
  private static final int MAX_VALUES_FOR_ALL_PAIRS = 6;

  private final Judgement judgement;
  private final List<Matrix> tables;

  MatrixUpgrades(Judgement judgement, List<Matrix> tables) {
    this.judgement = judgement;
    this.tables = tables;
  }

  /** The steps from each value to the next. A tool's axis comes first, and its last step. */
  List<Upgrade> neighbours() {
    return steps(1);
  }

  /** Those, and then the steps over several values. */
  List<Upgrade> all() {
    List<Upgrade> all = new ArrayList<>();
    for (int distance = 1; distance < MAX_VALUES_FOR_ALL_PAIRS; distance++) {
      all.addAll(steps(distance));
    }
    return all;
  }

  private List<Upgrade> steps(int distance) {
    List<CellSetup> cells = tables.stream().flatMap(table -> table.columns().stream()).toList();
    Map<String, Set<String>> axes = new LinkedHashMap<>();
    for (CellSetup cell : cells) {
      cell.params()
          .forEach(
              (param, value) ->
                  axes.computeIfAbsent(param, it -> new LinkedHashSet<>()).add(value));
    }
    List<String> params = new ArrayList<>(axes.keySet());
    params.sort(
        Comparator.comparing(
            param -> cells.stream().noneMatch(it -> it.tools().containsKey(param))));
    List<Upgrade> steps = new ArrayList<>();
    for (String param : params) {
      List<String> values = List.copyOf(axes.getOrDefault(param, Set.of()));
      if (distance == 1 || values.size() <= MAX_VALUES_FOR_ALL_PAIRS) {
        for (int last = values.size() - 1; last >= distance; last--) {
          steps.add(step(param, values.get(last - distance), values.get(last), distance == 1));
        }
      }
    }
    return steps;
  }

  private Upgrade step(String param, String from, String to, boolean areNeighbours) {
    String before = param + "=" + from;
    String after = param + "=" + to;
    ToolchainDiff commands =
        judgement.run().setup().diffs().stream()
            .filter(diff -> diff.before().equals(before) && diff.after().equals(after))
            .findFirst()
            .orElse(null);
    List<String> omissions = new ArrayList<>(judgement.leftOut());
    if (!judgement.run().setup().partial().isEmpty()) {
      omissions.add("the results are partial, because of " + judgement.run().setup().partial());
    }
    judgement.run().whyIncomplete().ifPresent(why -> omissions.add("the run stopped: " + why));
    if (!areNeighbours) {
      omissions.add("commands and kernels, which are compared only between neighbours");
    }
    List<TestChange> tests = new ArrayList<>();
    tables.forEach(table -> addChanges(table, param, from, to, tests));
    return Upgrade.ofCells(before, after, tests, commands, omissions);
  }

  private void addChanges(
      Matrix table, String param, String from, String to, List<TestChange> changes) {
    List<Map<String, String>> columns = table.columns().stream().map(CellSetup::params).toList();
    // A suite may have only one of the two cells, and its tests then lack a side.
    List<Map<String, String>> pairs =
        columns.stream()
            .filter(cell -> from.equals(cell.get(param)) || to.equals(cell.get(param)))
            .map(cell -> with(cell, param, from))
            .distinct()
            .toList();
    for (Map<String, String> first : pairs) {
      int old = columns.indexOf(first);
      int now = columns.indexOf(with(first, param, to));
      for (Matrix.Row row : judgement.anyRan() ? table.rows() : List.<Matrix.Row>of()) {
        TestResult before = old < 0 ? null : row.cells().get(old);
        TestResult after = now < 0 ? null : row.cells().get(now);
        if (Stream.of(before, after).anyMatch(MatrixUpgrades::wasChosen)) {
          changes.add(TestChange.of(before, after));
        }
      }
    }
  }

  private static Map<String, String> with(Map<String, String> cell, String param, String value) {
    Map<String, String> other = new HashMap<>(cell);
    other.put(param, value);
    return other;
  }

  private static boolean wasChosen(@Nullable TestResult test) {
    return test != null && test.code() != ResultCode.EXCLUDED;
  }
}
