package dev.jlit.runner.ci.report;

import dev.jlit.runner.result.Cause;
import dev.jlit.runner.result.ToolchainDiff;
import dev.jlit.runner.result.ToolchainDiff.Affected;
import dev.jlit.runner.result.ToolchainDiff.Hunk;
import dev.jlit.runner.result.ToolchainDiff.Variant;
import dev.jlit.runner.toolchain.kernels.KernelTable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An {@link Upgrade} as the page's script is given it.
 *
 * @param tests all but those that stayed the same
 * @param commands null if none were compared
 * @param kernelSummary null if the kernels are only listed, or none was compared
 */
record PageUpgrade(
    @Nullable String before,
    String after,
    String verdict,
    String tone,
    List<Test> tests,
    @Nullable Commands commands,
    List<PageKernel> kernels,
    @Nullable String kernelSummary,
    List<String> breaches,
    List<String> gaps,
    @Nullable String noise) {
  private static final int MAX_REASON_CHARS = 240;

  /**
   * A {@link TestChange}.
   *
   * @param result the full name of its subject
   * @param cause the key of the cause that gives the reason
   */
  record Test(
      TestChange.Kind kind,
      String result,
      String verdicts,
      @Nullable String reason,
      @Nullable String cause) {
    static Test of(TestChange change) {
      return new Test(
          change.kind(),
          change.subject().id().fullName(),
          change.verdicts(),
          change.reason().map(reason -> Clip.start(reason, MAX_REASON_CHARS)).orElse(null),
          change.cause().map(Cause::key).orElse(null));
    }
  }

  /**
   * What the commands do differently. Many changes share a command, so each is in the list once.
   */
  record Commands(int compared, int differing, List<Change> changes, List<Affected> list) {
    static Commands of(ToolchainDiff diff) {
      Set<Variant> grouped = new LinkedHashSet<>(diff.rows(false));
      List<Variant> variants = diff.rows(true);
      Set<Variant> single = new HashSet<>(variants);
      Set<Variant> rows = new LinkedHashSet<>(grouped);
      rows.addAll(variants);
      Map<Affected, Integer> places = new LinkedHashMap<>();
      List<Change> changes = new ArrayList<>();
      for (Variant row : rows) {
        row.affected().forEach(command -> places.putIfAbsent(command, places.size()));
        changes.add(
            new Change(
                row.subject(),
                row.text(),
                row.commands(),
                row.example(),
                row.hunks(),
                row.hunks().isEmpty() ? row.detail() : List.of(),
                row.affected().stream().map(command -> places.getOrDefault(command, 0)).toList(),
                grouped.contains(row),
                single.contains(row)));
      }
      return new Commands(diff.commands(), diff.differing(), changes, List.copyOf(places.keySet()));
    }
  }

  /**
   * One row of a comparison.
   *
   * @param detail what the results of 0.2.0 have in place of hunks
   * @param affected indexes into the list of commands
   * @param inGrouped whether it is a row of the console's table
   * @param inAll whether it is one with {@code --all}
   */
  record Change(
      String subject,
      String text,
      int count,
      String example,
      List<Hunk> hunks,
      List<String> detail,
      List<Integer> affected,
      boolean inGrouped,
      boolean inAll) {}

  static PageUpgrade of(Upgrade upgrade) {
    boolean isComparison = upgrade.before != null;
    return new PageUpgrade(
        upgrade.before,
        upgrade.after,
        upgrade.verdict(),
        upgrade.tone().name().toLowerCase(Locale.ROOT),
        upgrade.tests.stream()
            .filter(it -> it.kind() != TestChange.Kind.SAME)
            .map(Test::of)
            .toList(),
        upgrade.commands == null ? null : Commands.of(upgrade.commands),
        IntStream.range(0, upgrade.kernelChanges().size())
            .mapToObj(index -> PageKernel.of(upgrade, index))
            .toList(),
        upgrade.kernels == null || !isComparison ? null : KernelTable.summary(upgrade.kernels),
        upgrade.breaches,
        upgrade.gaps(),
        upgrade.noise().orElse(null));
  }
}
