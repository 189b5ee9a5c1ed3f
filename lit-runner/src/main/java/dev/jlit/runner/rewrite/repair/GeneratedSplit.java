package dev.jlit.runner.rewrite.repair;

import dev.jlit.filecheck.Options;
import dev.jlit.runner.rewrite.record.RecordedCheck;
import dev.jlit.runner.rewrite.record.Recording;
import dev.jlit.runner.rewrite.repair.RecordedTest.CheckUse;
import dev.jlit.runner.rewrite.text.PrefixNames;
import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.suite.script.DirectiveLine;
import dev.jlit.runner.suite.script.PrefixOptions;
import dev.jlit.runner.suite.script.TestDocument;
import dev.jlit.runner.util.FileTrees;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Generates checks for cells of a matrix that need different ones. A first draft gives each cell a
 * variant of each prefix. The variants that get checks then go into the RUN lines.
 */
public final class GeneratedSplit {
  /** Writes the checks of a test from its recordings. */
  @FunctionalInterface
  public interface Writer {
    byte[] checked(byte[] test, List<Recording> cells) throws IOException, RefusedUpdateException;
  }

  private record Variant(TestCase cell, String prefix) {}

  private final byte[] test;
  private final List<Recording> cells;
  private final Map<String, List<CheckUse>> callers = new LinkedHashMap<>();

  private GeneratedSplit(byte[] test, List<Recording> cells) throws IOException {
    this.test = test;
    this.cells = cells;
    for (Recording cell : cells) {
      for (CheckUse use : new RecordedTest(cell, true, () -> false).checks()) {
        if (FileTrees.isSame(use.call().checkFile().path(), cell.test().source())) {
          for (String prefix : use.call().options().checkPrefixes()) {
            callers.computeIfAbsent(prefix, absent -> new ArrayList<>()).add(use);
          }
        }
      }
    }
  }

  public static byte[] split(byte[] test, List<Recording> cells, Writer writer)
      throws IOException, RefusedUpdateException {
    return new GeneratedSplit(test, cells).write(writer);
  }

  private byte[] write(Writer writer) throws IOException, RefusedUpdateException {
    PrefixNames draftNames = new PrefixNames(test);
    Map<Variant, String> drafted = new HashMap<>();
    callers.forEach(
        (prefix, uses) ->
            uses.forEach(
                use ->
                    drafted.computeIfAbsent(
                        new Variant(use.subject().test(), prefix),
                        absent -> draftNames.choose(prefix, "cell" + drafted.size()))));
    TestDocument draft =
        new TestDocument(writer.checked(test, withVariants(drafted, true)), drafted.values());
    RepairedFile edited = new RepairedFile(cells.get(0).test().id().testName(), test);
    RunLinePrefixes runLines = new RunLinePrefixes(test, edited);
    PrefixNames names = new PrefixNames(test);
    Map<Variant, String> given = new HashMap<>();
    for (Map.Entry<String, List<CheckUse>> callersOf : callers.entrySet()) {
      String prefix = callersOf.getKey();
      Map<List<String>, List<TestCase>> alike = new LinkedHashMap<>();
      for (Recording cell : cells) {
        List<String> checks =
            checksOf(draft, drafted.getOrDefault(new Variant(cell.test(), prefix), ""));
        alike.computeIfAbsent(checks, absent -> new ArrayList<>()).add(cell.test());
      }
      if (alike.size() > 1) {
        List<CellGroup> groups = new ArrayList<>();
        alike.forEach((checks, same) -> groups.add(CellGroup.generated(same, !checks.isEmpty())));
        List<CellGroup> branches = CellGroup.order(groups);
        for (CellGroup branch : branches) {
          branch.name(names.choose(prefix, branch.feature()));
          branch
              .cells()
              .forEach(cell -> given.put(new Variant(cell, prefix), branch.prefixInUse()));
        }
        runLines.give(callersOf.getValue(), prefix, true, branches);
      }
    }
    given.values().removeIf(String::isEmpty);
    return writer.checked(edited.bytes(), withVariants(given, false));
  }

  private static List<String> checksOf(TestDocument draft, String prefix) {
    List<String> checks = new ArrayList<>();
    for (DirectiveLine check : draft.checks().values()) {
      if (check.prefix().equals(prefix)) {
        checks.add(check.suffix() + ":" + check.pattern());
      }
    }
    return checks;
  }

  /** The recordings as they would be if the RUN lines had these prefixes too. */
  private List<Recording> withVariants(Map<Variant, String> variants, boolean mayBeUnused) {
    List<Recording> changed = new ArrayList<>();
    for (Recording cell : cells) {
      List<RecordedCheck> calls = new ArrayList<>();
      for (RecordedCheck call : cell.checks()) {
        List<String> old = call.options().checkPrefixes();
        // The default prefix holds only while no other is named.
        boolean isDefault = !PrefixOptions.areAmong(call.site().command().call());
        List<String> prefixes = new ArrayList<>(isDefault ? old : List.of());
        for (String prefix : old) {
          String variant = variants.get(new Variant(cell.test(), prefix));
          if (variant != null) {
            prefixes.add(variant);
          }
        }
        Options options =
            call.options().toBuilder()
                .checkPrefixes(prefixes.toArray(String[]::new))
                .allowUnusedPrefixes(mayBeUnused || call.options().allowsUnusedPrefixes())
                .build();
        calls.add(new RecordedCheck(call.site(), options, call.checkFile(), call.input()));
      }
      changed.add(new Recording(cell.test(), cell.result(), calls, cell.diffs()));
    }
    return changed;
  }
}
