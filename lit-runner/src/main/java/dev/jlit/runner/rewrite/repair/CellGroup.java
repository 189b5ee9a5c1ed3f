package dev.jlit.runner.rewrite.repair;

import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.suite.script.DirectiveLine;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Cells of a matrix that need the same text for the edited lines of one prefix. */
final class CellGroup {
  private final List<TestCase> cells;
  private final Map<Integer, List<String>> linesBySlot;
  private String feature = "";
  private String prefix = "";
  private boolean hasOwnLines;

  /** The map is empty for cells that do not use the prefix. */
  CellGroup(List<TestCase> cells, Map<Integer, List<String>> linesBySlot) {
    this.cells = cells;
    this.linesBySlot = linesBySlot;
  }

  /** Cells whose checks a generator writes, under the group's prefix if they need one. */
  static CellGroup generated(List<TestCase> cells, boolean hasOwnLines) {
    CellGroup group = new CellGroup(cells, Map.of());
    group.hasOwnLines = hasOwnLines;
    return group;
  }

  List<TestCase> cells() {
    return cells;
  }

  /**
   * Finds each one's feature, and the order in which to test those. The last is for all other
   * toolchains, so that none goes unchecked.
   */
  static List<CellGroup> order(List<CellGroup> variants) throws RefusedUpdateException {
    List<CellGroup> left = new ArrayList<>(variants);
    List<CellGroup> ordered = new ArrayList<>();
    while (left.size() > 1) {
      left.forEach(variant -> variant.findFeature(left));
      CellGroup next =
          left.stream()
              .filter(variant -> !variant.feature.isEmpty())
              .min(Comparator.comparing(variant -> !CellConditions.isThreshold(variant.feature)))
              .orElseThrow(
                  () ->
                      new RefusedUpdateException(
                          "the cells need different text, and no feature tells them apart"));
      left.remove(next);
      ordered.add(next);
    }
    left.get(0).findFeature(variants);
    ordered.add(left.get(0));
    return ordered;
  }

  private void findFeature(List<CellGroup> among) {
    List<TestCase> others = new ArrayList<>();
    among.forEach(variant -> others.addAll(variant.cells));
    others.removeAll(cells);
    feature = CellConditions.separating(cells, others).orElse("");
  }

  boolean usesPrefix() {
    return !linesBySlot.isEmpty();
  }

  String feature() {
    return feature;
  }

  void name(String ownPrefix) {
    prefix = ownPrefix;
  }

  /** "" if it has no line of its own, since FileCheck refuses a prefix without one. */
  String prefixInUse() {
    return hasOwnLines ? prefix : "";
  }

  List<String> lines(int slot) {
    return linesBySlot.getOrDefault(slot, List.of());
  }

  /** Its lines in a slot under its own prefix, but for the last ones, which are shared. */
  List<String> ownLines(int slot, int shared, DirectiveLine directive) {
    List<String> own = lines(slot).subList(0, lines(slot).size() - shared);
    hasOwnLines |= !own.isEmpty();
    return own.stream().map(line -> directive.withPrefix(line, prefix)).toList();
  }
}
