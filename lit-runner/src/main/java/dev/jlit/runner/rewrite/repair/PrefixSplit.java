package dev.jlit.runner.rewrite.repair;

import dev.jlit.filecheck.Options;
import dev.jlit.filecheck.Outline;
import dev.jlit.runner.rewrite.repair.RecordedTest.CheckUse;
import dev.jlit.runner.rewrite.text.PrefixNames;
import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.suite.script.DirectiveLine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Repairs a test for each cell of a matrix by itself, and merges the results. The lines on which
 * the cells differ get a prefix for each version, which an {@code %if} gives to their RUN lines.
 */
final class PrefixSplit {
  private final byte[] test;
  private final RepairedFile merged;
  private final List<CheckUse> uses;
  private final Map<TestCase, RepairedFile> repaired = new LinkedHashMap<>();
  private final PrefixNames names;
  private final RunLinePrefixes runLines;

  private PrefixSplit(String name, byte[] test, List<CheckUse> uses) throws RefusedUpdateException {
    this.test = test;
    this.merged = new RepairedFile(name, test);
    this.uses = uses;
    this.names = new PrefixNames(test);
    this.runLines = new RunLinePrefixes(test, merged);
  }

  /** {@code uses} are the calls of all cells that read the test's own file. */
  static byte[] split(String name, byte[] test, List<CheckUse> uses)
      throws IOException, RefusedUpdateException {
    PrefixSplit split = new PrefixSplit(name, test, uses);
    Map<TestCase, List<CheckUse>> byCell = new LinkedHashMap<>();
    for (CheckUse use : uses) {
      byCell.computeIfAbsent(use.subject().test(), key -> new ArrayList<>()).add(use);
    }
    for (Map.Entry<TestCase, List<CheckUse>> cell : byCell.entrySet()) {
      split.repaired.put(cell.getKey(), CheckRepair.repair(name, test, cell.getValue()));
    }
    for (Map.Entry<String, SortedMap<Integer, DirectiveLine>> prefix : split.edited().entrySet()) {
      split.merge(prefix.getKey(), prefix.getValue());
    }
    return split.merged.bytes();
  }

  /** For each prefix, the directives that any cell has edited, by their slots. */
  private Map<String, SortedMap<Integer, DirectiveLine>> edited() {
    Map<String, SortedMap<Integer, DirectiveLine>> edited = new TreeMap<>();
    for (RepairedFile draft : repaired.values()) {
      for (int slot = 0; slot < draft.slots().size(); slot++) {
        DirectiveLine directive = draft.slots().get(slot).directive();
        if (directive != null) {
          String prefix = directive.prefix();
          edited.computeIfAbsent(prefix, key -> new TreeMap<>()).put(slot, directive);
        }
      }
    }
    return edited;
  }

  private void merge(String prefix, SortedMap<Integer, DirectiveLine> directives)
      throws RefusedUpdateException {
    List<CheckUse> callers =
        uses.stream().filter(use -> use.call().options().checkPrefixes().contains(prefix)).toList();
    List<CellGroup> variants = variants(callers, directives.keySet());
    List<CellGroup> voters = variants.stream().filter(CellGroup::usesPrefix).toList();
    Map<Integer, List<String>> shared = new TreeMap<>();
    directives.keySet().forEach(slot -> shared.put(slot, sharedEnd(voters, slot)));
    Options alone = Options.builder().checkPrefixes(prefix).build();
    boolean prefixStays =
        Outline.of(test, alone).directives().size() > directives.size()
            || shared.values().stream().anyMatch(lines -> !lines.isEmpty());
    List<CellGroup> branches =
        voters.size() == 1 ? List.of() : CellGroup.order(prefixStays ? variants : voters);
    branches.forEach(variant -> variant.name(names.choose(prefix, variant.feature())));
    directives.forEach(
        (slot, directive) -> {
          List<String> end = shared.getOrDefault(slot, List.of());
          List<String> lines = new ArrayList<>();
          voters.forEach(voter -> lines.addAll(voter.ownLines(slot, end.size(), directive)));
          lines.addAll(end);
          merged.slots().get(slot).set(lines);
        });
    if (!branches.isEmpty()) {
      runLines.give(callers, prefix, prefixStays, branches);
    }
  }

  /** A cell that does not use the prefix has no say in its lines. */
  private List<CellGroup> variants(List<CheckUse> callers, Collection<Integer> slots) {
    List<TestCase> voters = callers.stream().map(use -> use.subject().test()).distinct().toList();
    Map<Map<Integer, List<String>>, List<TestCase>> alike = new LinkedHashMap<>();
    repaired.forEach(
        (cell, draft) -> {
          Map<Integer, List<String>> texts = new TreeMap<>();
          if (voters.contains(cell)) {
            slots.forEach(slot -> texts.put(slot, draft.slots().get(slot).lines()));
          }
          alike.computeIfAbsent(texts, key -> new ArrayList<>()).add(cell);
        });
    List<CellGroup> variants = new ArrayList<>();
    alike.forEach((texts, cells) -> variants.add(new CellGroup(cells, texts)));
    return variants;
  }

  /** The last lines that all variants have in a slot, as below an inserted line. */
  private static List<String> sharedEnd(List<CellGroup> voters, int slot) {
    List<String> shared = voters.get(0).lines(slot);
    for (CellGroup voter : voters) {
      List<String> lines = voter.lines(slot);
      while (shared.size() > lines.size()
          || !shared.equals(lines.subList(lines.size() - shared.size(), lines.size()))) {
        shared = shared.subList(1, shared.size());
      }
    }
    return shared;
  }
}
