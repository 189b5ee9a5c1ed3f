package dev.jlit.runner.ci.report;

import static dev.jlit.runner.ci.report.Markdown.cell;
import static dev.jlit.runner.ci.report.Markdown.code;

import dev.jlit.runner.result.KernelChange;
import dev.jlit.runner.result.ToolchainDiff.Variant;
import dev.jlit.runner.toolchain.kernels.KernelTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Writes an {@link Upgrade} in Markdown: the answer, what speaks against it, and then the rest. */
final class MarkdownUpgrade {
  private static final int MAX_ROWS = 20;
  private static final int MAX_EXCERPTS = 5;
  private static final int MAX_CHARS = 200;
  private static final List<String> KERNEL_COLUMNS =
      List.of("What", "Kernel", "Architecture", "Change");

  private final Upgrade upgrade;
  private final Markdown page;
  private final String level;

  /** {@code level} starts its heading, as {@code ##} does. */
  MarkdownUpgrade(Upgrade upgrade, Markdown page, String level) {
    this.upgrade = upgrade;
    this.page = page;
    this.level = level;
  }

  void add() {
    String sign =
        switch (upgrade.tone()) {
          case PASS -> "✅";
          case WARN -> "⚠️";
          case FAIL -> "❌";
        };
    page.add("%s %s %s: %s\n".formatted(level, sign, code(upgrade.title()), upgrade.verdict()));
    addTests("Newly failing", TestChange.Kind.NEWLY_FAILING);
    addList("Broken budgets", upgrade.breaches);
    addKernels();
    addList("Not compared", upgrade.gaps());
    addTests("Tests not compared", TestChange.Kind.NOT_COMPARED);
    addTests("Fixed", TestChange.Kind.FIXED);
    addTests("Failing under both", TestChange.Kind.STILL_FAILING);
    addChanges();
    upgrade.noise().ifPresent(page::addParagraph);
  }

  private void addTests(String heading, TestChange.Kind kind) {
    addTable(
        heading + " (" + upgrade.count(kind) + ")",
        List.of("Test", "Verdicts", "Why"),
        upgrade.tests(kind),
        test -> List.of(test.subject().id().fullName(), test.verdicts(), test.reason().orElse("")));
  }

  private void addKernels() {
    if (upgrade.kernels == null) {
      return;
    }
    List<KernelChange> changes = upgrade.kernelChanges();
    if (upgrade.before == null) {
      List<String> columns = List.of("Kernel", "Architecture", "Figures");
      addTable("Kernels", columns, changes, it -> KernelTable.cells(it).subList(1, 4));
    } else if (changes.isEmpty()) {
      page.addParagraph(KernelTable.summary(upgrade.kernels));
    } else if (upgrade.commands == null) {
      addTable(KernelTable.summary(upgrade.kernels), KERNEL_COLUMNS, changes, KernelTable::cells);
    } else {
      addTable(
          KernelTable.summary(upgrade.kernels),
          with(KERNEL_COLUMNS, "Example"),
          upgrade.commands.kernelRows(),
          row -> with(KernelTable.cells(row.change()), row.example()));
    }
  }

  private static List<String> with(List<String> cells, String last) {
    return Stream.concat(cells.stream(), Stream.of(last)).toList();
  }

  private void addChanges() {
    if (upgrade.commands == null) {
      return;
    }
    List<Variant> rows = upgrade.commands.rows(false);
    addTable(
        Upgrade.changedCommands(upgrade.commands),
        List.of("What", "Change", "Commands", "Example"),
        rows,
        row -> List.of(row.subject(), row.text(), String.valueOf(row.commands()), row.example()));
    // The console shows the lines of just those changes that their row does not explain.
    rows.stream()
        .limit(MAX_ROWS)
        .filter(row -> !row.detail().isEmpty())
        .limit(MAX_EXCERPTS)
        .forEach(
            row ->
                page.add(
                    "\n%s in %s:\n".formatted(code(clip(row.text())), code(row.example()))
                        + Markdown.block("diff", String.join("\n", row.detail()))));
  }

  private void addList(String heading, List<String> lines) {
    if (!lines.isEmpty()) {
      page.add("\n" + level + "# " + heading + "\n\n");
      lines.stream().limit(MAX_ROWS).forEach(line -> page.add("- " + code(clip(line)) + "\n"));
      page.addRemainder(lines.size() - MAX_ROWS);
    }
  }

  private <T> void addTable(
      String heading, List<String> columns, List<T> items, Function<T, List<String>> cells) {
    if (items.isEmpty()) {
      return;
    }
    page.add("\n" + level + "# " + heading + "\n\n");
    List<List<String>> rows =
        new ArrayList<>(List.of(columns, Collections.nCopies(columns.size(), "---")));
    Stream<List<String>> shown = items.stream().limit(MAX_ROWS).map(cells);
    shown.forEach(row -> rows.add(row.stream().map(text -> cell(clip(text))).toList()));
    rows.forEach(row -> page.addRow(row.get(0), row.subList(1, row.size())));
    page.addRemainder(items.size() - MAX_ROWS);
  }

  /** A budget's figure and a change's new value are at the end. */
  private static String clip(String text) {
    return Clip.middle(text, MAX_CHARS);
  }
}
