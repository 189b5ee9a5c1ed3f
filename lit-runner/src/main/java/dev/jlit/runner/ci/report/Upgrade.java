package dev.jlit.runner.ci.report;

import dev.jlit.runner.result.KernelChange;
import dev.jlit.runner.result.KernelComparison;
import dev.jlit.runner.result.KernelRow;
import dev.jlit.runner.result.ToolchainDiff;
import dev.jlit.runner.toolchain.kernels.KernelReport;
import dev.jlit.runner.toolchain.kernels.KernelRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a step from one toolchain or build to another does. A matrix, {@code jlit diff} and {@code
 * jlit kernels} each know a part of that, and the page and the Markdown show it in the same way.
 */
public final class Upgrade {
  /** How the answer is coloured. */
  enum Tone {
    PASS,
    WARN,
    FAIL
  }

  /** Null if the kernels of one build are only listed. They all count as new then. */
  final @Nullable String before;

  final String after;
  final List<TestChange> tests;
  final @Nullable ToolchainDiff commands;
  final @Nullable KernelComparison kernels;

  /** The budgets that kernels break. */
  final List<String> breaches;

  /** What else was not compared, beside tests and commands. */
  final List<String> omissions;

  private Upgrade(
      @Nullable String before,
      String after,
      List<TestChange> tests,
      @Nullable ToolchainDiff commands,
      @Nullable KernelComparison kernels,
      List<String> breaches,
      List<String> omissions) {
    this.before = before;
    this.after = after;
    this.tests = List.copyOf(tests);
    this.commands = commands;
    this.kernels = kernels;
    this.breaches = List.copyOf(breaches);
    this.omissions = List.copyOf(omissions);
  }

  /** The answers of {@code jlit diff}, the newest first. */
  public static List<Upgrade> ofDiffs(List<ToolchainDiff> diffs, List<String> omissions) {
    List<Upgrade> upgrades = new ArrayList<>();
    for (ToolchainDiff diff : diffs) {
      boolean continues = !upgrades.isEmpty() && upgrades.get(0).after.equals(diff.before());
      upgrades.add(
          continues ? 0 : upgrades.size(),
          ofCells(diff.before(), diff.after(), List.of(), diff, omissions));
    }
    return upgrades;
  }

  /** The answer of {@code jlit kernels}. */
  public static Upgrade ofKernels(KernelReport report, KernelRequest request) {
    List<String> omissions = new ArrayList<>();
    if (!request.patterns().isEmpty()) {
      omissions.add("kernels that do not match --kernel " + String.join(", ", request.patterns()));
    }
    if (!request.architectures().isEmpty()) {
      omissions.add("architectures other than " + String.join(", ", request.architectures()));
    }
    omissions.addAll(report.doubts());
    return new Upgrade(
        report.comparison().isPresent() ? names(request.against()) : null,
        names(List.copyOf(report.files().keySet())),
        List.of(),
        null,
        report.comparison().orElseGet(report::asAllNew),
        report.breaches(),
        omissions);
  }

  static Upgrade ofCells(
      String before,
      String after,
      List<TestChange> tests,
      @Nullable ToolchainDiff commands,
      List<String> omissions) {
    KernelComparison kernels = commands == null ? null : kernelsOf(commands);
    return new Upgrade(before, after, tests, commands, kernels, List.of(), omissions);
  }

  /** A row may stand for several commands, so the unchanged are counted only if all are. */
  private static @Nullable KernelComparison kernelsOf(ToolchainDiff diff) {
    List<KernelChange> changes = diff.kernelRows().stream().map(KernelRow::change).toList();
    if (!changes.isEmpty()) {
      return new KernelComparison(changes, 0);
    }
    return diff.kernelCount() == 0 ? null : new KernelComparison(changes, diff.kernelCount());
  }

  private static String names(List<String> files) {
    return files.get(0) + (files.size() > 1 ? " and " + (files.size() - 1) + " more" : "");
  }

  /** Such as {@code clang=clang-19 -> clang=clang-22}. */
  String title() {
    return before == null ? after : before + " -> " + after;
  }

  List<TestChange> tests(TestChange.Kind kind) {
    return tests.stream().filter(test -> test.kind() == kind).toList();
  }

  /** With a second axis a test has several changes, and counts once for each kind of them. */
  int count(TestChange.Kind kind) {
    return (int)
        tests(kind).stream().map(test -> test.subject().id().testName()).distinct().count();
  }

  List<KernelChange> kernelChanges() {
    return kernels == null ? List.of() : kernels.changes();
  }

  /** Where the kernel change of this index was seen, unless it is from {@code jlit kernels}. */
  Optional<KernelRow> kernelRow(int index) {
    return commands == null ? Optional.empty() : Optional.of(commands.kernelRows().get(index));
  }

  /** A sentence for each thing that was not compared, other than a test. */
  List<String> gaps() {
    List<String> gaps = new ArrayList<>(omissions);
    if (commands != null) {
      commands
          .gaps()
          .forEach(
              gap ->
                  gaps.add(
                      "%s (%s, such as %s)".formatted(gap.text(), gap.count(), gap.example())));
    }
    return gaps;
  }

  Optional<String> noise() {
    return commands == null ? Optional.empty() : commands.noiseLine();
  }

  /** The answer, such as {@code no test newly fails, 36 are fixed, 2 kernels got worse}. */
  String verdict() {
    List<String> parts = new ArrayList<>();
    if (hasComparedTests()) {
      parts.add(some(count(TestChange.Kind.NEWLY_FAILING), "test newly fails", "tests newly fail"));
      addIfAny(parts, count(TestChange.Kind.FIXED), "is fixed", "are fixed");
    } else if (commands != null && commands.commands() > 0) {
      parts.add(changedCommands(commands));
    }
    if (kernels != null && before == null) {
      parts.add(some(kernels.changes().size(), "kernel", "kernels"));
    } else if (kernels != null) {
      parts.add(
          some(kernels.count(KernelChange.Kind.WORSE), "kernel got worse", "kernels got worse"));
      addIfAny(parts, kernels.count(KernelChange.Kind.GONE), "is gone", "are gone");
    }
    addIfAny(parts, breaches.size(), "budget is broken", "budgets are broken");
    if (parts.isEmpty()) {
      return "nothing was compared";
    }
    return String.join(", ", parts) + (isWhole() ? "" : "; not all was checked");
  }

  static String changedCommands(ToolchainDiff diff) {
    String total = some(diff.commands(), "command", "commands");
    return (diff.differing() == 0 ? "none" : diff.differing()) + " of " + total + " changed";
  }

  /** Green only if all was compared. Where no test judges them, changed commands need a reader. */
  Tone tone() {
    if (count(TestChange.Kind.NEWLY_FAILING) > 0
        || !breaches.isEmpty()
        || (kernels != null && kernels.fails())) {
      return Tone.FAIL;
    }
    boolean isJudged =
        hasComparedTests()
            || (commands == null
                ? kernels != null
                : commands.commands() > 0 && commands.differing() == 0);
    return isJudged && isWhole() ? Tone.PASS : Tone.WARN;
  }

  private boolean hasComparedTests() {
    return tests.stream().anyMatch(test -> test.kind() != TestChange.Kind.NOT_COMPARED);
  }

  private boolean isWhole() {
    return gaps().isEmpty() && count(TestChange.Kind.NOT_COMPARED) == 0;
  }

  private static void addIfAny(List<String> parts, int count, String one, String many) {
    if (count > 0) {
      parts.add(some(count, one, many));
    }
  }

  private static String some(int count, String one, String many) {
    return count == 0 ? "no " + one : count + " " + (count == 1 ? one : many);
  }
}
