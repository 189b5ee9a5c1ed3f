package dev.jlit.runner.rewrite.repair;

import dev.jlit.runner.rewrite.Proposal;
import dev.jlit.runner.rewrite.record.Recording;
import dev.jlit.runner.rewrite.repair.RecordedTest.CheckUse;
import dev.jlit.runner.rewrite.repair.RecordedTest.GoldenUse;
import dev.jlit.runner.rewrite.text.PendingEdits;
import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import dev.jlit.runner.suite.config.TestCase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tests that share a file which is to change, and so are updated together or not at all. */
final class TestGroup {
  private final List<RecordedTest> subjects;
  private final List<TestCase> bystanders;
  private final NamedFiles names;

  /** The cells of each test, by the real path of its file. */
  private final Map<Path, List<RecordedTest>> bySource = new LinkedHashMap<>();

  private final Set<Path> regenerated = new HashSet<>();
  private final PendingEdits drafts = new PendingEdits();

  /** A bystander passes, and names only a folder above a file that is to change. */
  TestGroup(List<RecordedTest> subjects, List<TestCase> bystanders, NamedFiles names) {
    this.subjects = subjects;
    this.bystanders = bystanders;
    this.names = names;
  }

  List<TestCase> failedTests() {
    return subjects.stream().filter(RecordedTest::failed).map(RecordedTest::test).toList();
  }

  Proposal propose(Regenerator regenerator, boolean split)
      throws IOException, RefusedUpdateException {
    for (RecordedTest subject : subjects) {
      Path source = subject.test().source().toRealPath();
      bySource.computeIfAbsent(source, key -> new ArrayList<>()).add(subject);
    }
    for (Map.Entry<Path, List<RecordedTest>> test : bySource.entrySet()) {
      refuseWhatNoEditCures(test.getValue());
    }
    for (Map.Entry<Path, List<RecordedTest>> test : bySource.entrySet()) {
      regenerate(test.getKey(), test.getValue(), regenerator, split);
    }
    InputGuard inputs = new InputGuard(subjects, names);
    repairChecks(inputs, split);
    repairGoldens(inputs);
    if (drafts.isEmpty()) {
      throw new RefusedUpdateException("none of its checks fails when it is run again");
    }
    List<TestCase> others = new ArrayList<>(bystanders);
    subjects.stream()
        .filter(subject -> !subject.failed())
        .map(RecordedTest::test)
        .forEach(others::add);
    return new Proposal(drafts, failedTests(), others);
  }

  private static void refuseWhatNoEditCures(List<RecordedTest> cells)
      throws RefusedUpdateException {
    if (cells.stream().allMatch(cell -> cell.recording().result().runLines().isEmpty())
        && cells.stream().noneMatch(RecordedTest::failed)) {
      throw new RefusedUpdateException(
          cells.get(0).test().id().testName() + " reads the same file, and cannot be tried here");
    }
    for (RecordedTest cell : cells) {
      if (cell.failed()) {
        OtherFailures.refuse(cell, cells);
        if (cell.unclearDiff() != null) {
          throw new RefusedUpdateException(cell.unclearDiff());
        }
      }
    }
  }

  private void regenerate(
      Path source, List<RecordedTest> cells, Regenerator regenerator, boolean split)
      throws IOException, RefusedUpdateException {
    if (cells.stream().noneMatch(RecordedTest::failed)) {
      return;
    }
    if (regenerator.recognizes(drafts.read(source))) {
      List<Recording> recordings = new ArrayList<>();
      for (RecordedTest cell : cells) {
        if (!cell.checks().isEmpty()) {
          requireOwnFile(source, cell);
          recordings.add(cell.recording());
        }
      }
      if (regenerator.regenerate(recordings, drafts, split)) {
        regenerated.add(source);
      }
    }
  }

  static void requireOwnFile(Path source, RecordedTest cell)
      throws IOException, RefusedUpdateException {
    if (!source.startsWith(cell.test().suite().sourceRoot().toRealPath())) {
      throw new RefusedUpdateException(source + " is not a source file of the suite");
    }
    for (CheckUse use : cell.checks()) {
      OtherFailures.refuseFailedProducer(cell, use.call().site());
    }
  }

  private void repairChecks(InputGuard inputs, boolean split)
      throws IOException, RefusedUpdateException {
    Map<ExpectedText, List<CheckUse>> byReference = new LinkedHashMap<>();
    for (RecordedTest subject : subjects) {
      for (CheckUse use : subject.checks()) {
        if (use.reference() != null) {
          byReference.computeIfAbsent(use.reference(), key -> new ArrayList<>()).add(use);
        } else if (subject.failed() && use.fails()) {
          throw new RefusedUpdateException(
              use.call().checkFile().path() + " is not a source file of the suite");
        }
      }
    }
    List<ExpectedText> references = new ArrayList<>(byReference.keySet());
    references.removeIf(reference -> regenerated.contains(reference.file()));
    // A part is found by its name in a file that has changed, but a line is not by its number.
    references.sort(Comparator.comparing(ExpectedText::isPart));
    for (ExpectedText reference : references) {
      repairChecks(reference, byReference.getOrDefault(reference, List.of()), inputs, split);
    }
  }

  private void repairChecks(
      ExpectedText reference, List<CheckUse> uses, InputGuard inputs, boolean split)
      throws IOException, RefusedUpdateException {
    byte[] before = uses.get(0).call().checkFile().content();
    byte[] after = repaired(reference, before, uses, split);
    if (!Arrays.equals(before, after)) {
      if (!bySource.containsKey(reference.file())) {
        inputs.approveChecks(reference);
      }
      reference.store(before, after, drafts);
    }
  }

  private byte[] repaired(ExpectedText reference, byte[] before, List<CheckUse> uses, boolean split)
      throws IOException, RefusedUpdateException {
    try {
      return CheckRepair.repair(reference.name(), before, uses).bytes();
    } catch (RefusedUpdateException together) {
      List<RecordedTest> cells = bySource.getOrDefault(reference.file(), List.of());
      boolean splittable =
          cells.size() > 1
              && !reference.isPart()
              && uses.stream().allMatch(use -> cells.contains(use.subject()));
      if (split && splittable) {
        return PrefixSplit.split(reference.name(), before, uses);
      } else if (splittable && together.isConflict()) {
        throw new RefusedUpdateException(
            together.getMessage() + "\n--split gives each cell's text a prefix of its own");
      }
      throw together;
    }
  }

  private void repairGoldens(InputGuard inputs) throws IOException, RefusedUpdateException {
    Map<ExpectedText, List<GoldenUse>> byReference = new LinkedHashMap<>();
    for (RecordedTest subject : subjects) {
      for (GoldenUse use : subject.goldens()) {
        byReference.computeIfAbsent(use.reference(), key -> new ArrayList<>()).add(use);
      }
    }
    for (List<GoldenUse> uses : byReference.values()) {
      GoldenUse failed = uses.stream().filter(GoldenUse::asksForUpdate).findFirst().orElse(null);
      if (failed == null) {
        continue;
      }
      ExpectedText golden = failed.reference();
      if (!golden.isPart() && bySource.containsKey(golden.file())) {
        throw new RefusedUpdateException(golden.name() + " is a test, and is never replaced");
      }
      OtherFailures.refuseFailedProducer(failed.subject(), failed.call().site());
      inputs.approveGolden(failed);
      GoldenRepair.repair(failed, uses, drafts);
    }
  }
}
