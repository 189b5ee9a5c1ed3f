package dev.jlit.runner.ci.report;

import dev.jlit.runner.ci.baseline.BaselineChange;
import dev.jlit.runner.ci.baseline.Judgement;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.RunSetup;
import dev.jlit.runner.result.TestResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the HTML page's script is given.
 *
 * @param run null on the page of {@code jlit diff} or {@code jlit kernels}
 * @param upgrades the first is shown first
 */
record PageData(
    @Nullable Run run,
    List<Table> tables,
    List<PageUpgrade> upgrades,
    List<PageKernel.FigureName> figures) {
  /** Past this, failures lose their logs and input, so that the page fits the heap and opens. */
  private static final long MAX_DETAIL_CHARS =
      Math.min(24 << 20, Runtime.getRuntime().maxMemory() / 16);

  /**
   * What is true of a whole run of tests.
   *
   * @param tone the style of the headline
   * @param gated whether a baseline gave the verdict
   * @param advice what to do about the baseline
   * @param baselineTools the versions with which the baseline was written, or ""
   * @param params those of {@code -D}
   * @param gone the baseline's tests that no longer exist
   */
  record Run(
      String headline,
      String tone,
      boolean gated,
      List<String> caveats,
      List<String> advice,
      String baselineTools,
      long started,
      double elapsed,
      Map<String, String> params,
      List<String> gone) {}

  /**
   * A matrix.
   *
   * @param headings each column's params and tool versions
   * @param passedLines for each column, such as {@code 14 of 28}
   */
  record Table(
      List<RunSetup.CellSetup> columns,
      List<Matrix.Heading> headings,
      List<String> passedLines,
      List<Row> rows) {}

  /** A test. Its label is its name, less the suite if the run has only one. */
  record Row(String name, String label, boolean differs, List<@Nullable PageEntry> cells) {
    /** Regressions come first and fixes next, or known failures would bury them. */
    int rank() {
      return has(BaselineChange.Kind.REGRESSION) ? 0 : has(BaselineChange.Kind.FIXED) ? 1 : 2;
    }

    private boolean has(BaselineChange.Kind kind) {
      return cells.stream().anyMatch(cell -> cell != null && cell.change() == kind);
    }
  }

  static PageData of(List<Upgrade> upgrades) {
    return of(null, List.of(), upgrades);
  }

  private static PageData of(@Nullable Run run, List<Table> tables, List<Upgrade> upgrades) {
    return new PageData(
        run, tables, upgrades.stream().map(PageUpgrade::of).toList(), PageKernel.FIGURES);
  }

  static PageData of(Judgement judgement) {
    RunResult run = judgement.run();
    List<BaselineChange> changes =
        judgement.comparison() == null ? List.of() : judgement.comparison().changes();
    Function<TestResult, PageEntry> entries = entryMaker(run.setup(), changes);
    List<Matrix> matrices = Matrix.of(run);
    List<Table> tables =
        matrices.stream()
            .map(matrix -> table(matrix, entries, run.setup()))
            .sorted(Comparator.comparing(PageData::rank))
            .toList();
    List<String> gone =
        changes.stream()
            .filter(change -> change.test() == null)
            .map(change -> change.name() + ": " + change.reason())
            .toList();
    Run whole =
        new Run(
            judgement.headline(),
            !judgement.passed() ? "fail" : judgement.anyRan() ? "pass" : "warn",
            judgement.comparison() != null,
            judgement.caveats(),
            judgement.advice(),
            judgement.comparison() == null ? "" : judgement.comparison().tools(),
            run.startMillis(),
            run.seconds(),
            run.setup().params(),
            gone);
    return of(whole, tables, new MatrixUpgrades(judgement, matrices).all());
  }

  /** Regressions have room of their own, which known failures must not use up. */
  private static Function<TestResult, PageEntry> entryMaker(
      RunSetup setup, List<BaselineChange> changes) {
    Map<String, BaselineChange> byName = new HashMap<>();
    changes.forEach(change -> byName.put(change.name(), change));
    Map<Boolean, Long> detailChars = new HashMap<>();
    return test -> {
      BaselineChange change = byName.get(test.id().fullName());
      boolean regressed = change != null && change.kind() == BaselineChange.Kind.REGRESSION;
      return PageEntry.of(
          test,
          setup,
          change,
          size -> detailChars.merge(regressed, size, Long::sum) <= MAX_DETAIL_CHARS);
    };
  }

  private static int rank(Table table) {
    return table.rows().isEmpty() ? Integer.MAX_VALUE : table.rows().get(0).rank();
  }

  private static Table table(
      Matrix matrix, Function<TestResult, PageEntry> entries, RunSetup setup) {
    List<Row> rows = new ArrayList<>();
    for (Matrix.Row row : matrix.rows()) {
      List<@Nullable PageEntry> cells = new ArrayList<>();
      String label = row.name();
      for (TestResult test : row.cells()) {
        label = test != null && setup.suites().size() == 1 ? test.id().path() : label;
        cells.add(test == null ? null : entries.apply(test));
      }
      rows.add(new Row(row.name(), label, row.differs(), cells));
    }
    rows.sort(Comparator.comparing(Row::rank));
    return new Table(matrix.columns(), matrix.headings(), matrix.passedLines().values(), rows);
  }
}
