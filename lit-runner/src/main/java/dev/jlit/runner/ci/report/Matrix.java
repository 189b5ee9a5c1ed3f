package dev.jlit.runner.ci.report;

import dev.jlit.runner.ci.store.LineResult;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.RunSetup;
import dev.jlit.runner.result.TestId;
import dev.jlit.runner.result.TestResult;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A table of tests by cells. Tests whose cells differ come first, then those that fail in all.
 *
 * @param columns one, with no name, if the suites have no matrix
 */
public record Matrix(List<RunSetup.CellSetup> columns, List<Row> rows) {
  /**
   * One test.
   *
   * @param cells one for each column; null where that cell's config does not have the test
   */
  public record Row(String name, List<@Nullable TestResult> cells, boolean differs, boolean fails) {
    /** Whether some cell was to run. */
    public boolean isSelected() {
      return cells.stream().anyMatch(test -> test != null && test.placement().selected());
    }
  }

  /**
   * A row above the tests.
   *
   * @param values one for each column
   */
  public record Heading(String label, List<String> values) {}

  /** One table for each set of suites that ran in the same cells. */
  public static List<Matrix> of(RunResult run) {
    Map<List<String>, List<RunSetup.SuiteSetup>> alike = new LinkedHashMap<>();
    for (RunSetup.SuiteSetup suite : run.setup().suites()) {
      List<String> cells = suite.cells().stream().map(RunSetup.CellSetup::name).toList();
      alike.computeIfAbsent(cells, names -> new ArrayList<>()).add(suite);
    }
    List<Matrix> tables = new ArrayList<>();
    alike.forEach(
        (cells, suites) -> tables.add(new Matrix(columns(suites), rows(run, suites, cells))));
    return tables;
  }

  private static List<RunSetup.CellSetup> columns(List<RunSetup.SuiteSetup> suites) {
    List<RunSetup.CellSetup> columns = new ArrayList<>();
    for (RunSetup.CellSetup cell : suites.get(0).cells()) {
      Map<String, Set<String>> versions = new LinkedHashMap<>();
      for (RunSetup.SuiteSetup suite : suites) {
        suite
            .cells()
            .get(columns.size())
            .tools()
            .forEach(
                (tool, version) ->
                    versions.computeIfAbsent(tool, name -> new TreeSet<>()).add(version));
      }
      Map<String, String> tools = new LinkedHashMap<>();
      versions.forEach((tool, all) -> tools.put(tool, String.join(", ", all)));
      columns.add(new RunSetup.CellSetup(cell.name(), cell.params(), tools));
    }
    return columns;
  }

  private static List<Row> rows(
      RunResult run, List<RunSetup.SuiteSetup> suites, List<String> cells) {
    Set<String> names = new HashSet<>();
    suites.forEach(suite -> names.add(suite.name()));
    Map<List<Object>, List<@Nullable TestResult>> byTest = new LinkedHashMap<>();
    Map<TestId, Integer> namesakes = new HashMap<>();
    for (TestResult test : run.tests()) {
      int column = cells.indexOf(test.id().cell());
      if (column >= 0 && names.contains(test.id().suite())) {
        // Two suites may have one name, and so may their tests.
        List<Object> key =
            List.of(test.id().testName(), namesakes.merge(test.id(), 1, Integer::sum));
        byTest
            .computeIfAbsent(key, fresh -> Arrays.asList(new TestResult[cells.size()]))
            .set(column, test);
      }
    }
    List<Row> rows = new ArrayList<>();
    byTest.forEach((key, tests) -> rows.add(row(key.get(0).toString(), tests)));
    rows.sort(Comparator.comparing((Row row) -> !row.differs()).thenComparing(row -> !row.fails()));
    return rows;
  }

  private static Row row(String name, List<@Nullable TestResult> tests) {
    Set<List<Object>> outcomes = new HashSet<>();
    boolean fails = false;
    for (TestResult test : tests) {
      if (test == null) {
        outcomes.add(List.of());
      } else if (test.placement().selected()) {
        outcomes.add(List.of(test.code(), test.runLines().stream().map(LineResult::of).toList()));
        fails |= test.code().isFailure();
      }
    }
    return new Row(name, tests, outcomes.size() > 1, fails);
  }

  /** Whether the columns are cells of a matrix. */
  public boolean hasParams() {
    return columns.stream().anyMatch(column -> !column.params().isEmpty());
  }

  /** A row for each param, then one for each tool's version. */
  public List<Heading> headings() {
    List<Heading> headings = new ArrayList<>(headings(RunSetup.CellSetup::params, ""));
    headings.addAll(headings(RunSetup.CellSetup::tools, " version"));
    return headings;
  }

  private List<Heading> headings(
      Function<RunSetup.CellSetup, Map<String, String>> property, String suffix) {
    List<Map<String, String>> maps = columns.stream().map(property).toList();
    return maps.stream()
        .flatMap(map -> map.keySet().stream())
        .distinct()
        .map(
            key ->
                new Heading(
                    key + suffix, maps.stream().map(map -> map.getOrDefault(key, "-")).toList()))
        .toList();
  }

  /** For each column, such as {@code 14 of 28}. */
  public Heading passedLines() {
    List<String> totals = new ArrayList<>();
    for (int column = 0; column < columns.size(); column++) {
      int passed = 0;
      int total = 0;
      for (Row row : rows) {
        TestResult test = row.cells().get(column);
        passed += test == null ? 0 : test.passedLines();
        total += test == null ? 0 : test.totalLines();
      }
      totals.add(passed + " of " + total);
    }
    return new Heading("RUN lines passed", totals);
  }

  /** Such as {@code 2 of 9 tests differ}. */
  public String summary() {
    long differing = rows.stream().filter(Row::differs).count();
    long all = rows.stream().filter(Row::isSelected).count();
    return "%d of %d %s %s"
        .formatted(
            differing, all, all == 1 ? "test" : "tests", differing == 1 ? "differs" : "differ");
  }

  /** What a cell of the table says, such as {@code FAIL 14/28}. */
  public static String label(@Nullable TestResult test) {
    if (test == null) {
      return "-";
    }
    String lines = " " + test.passedLines() + "/" + test.totalLines();
    return test.code().name() + (test.runLines().isEmpty() ? "" : lines);
  }
}
