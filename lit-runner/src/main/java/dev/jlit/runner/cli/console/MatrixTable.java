package dev.jlit.runner.cli.console;

import dev.jlit.runner.ci.report.Matrix;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.TestResult;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints a matrix as a table of tests by cells. */
public final class MatrixTable {
  /** Beyond this many rows, tests that pass alike in every cell are only counted. */
  private static final int SHORT_TABLE = 20;

  /** Without {@code -v}, the table ends after this many tests. */
  private static final int LONG_TABLE = 25;

  /** A longer name overflows its column rather than push every row's results far away. */
  private static final int MAX_NAME_WIDTH = 70;

  private record Text(String text, @Nullable ResultCode colour) {}

  private final Display display;
  private final PrintStream out;

  public MatrixTable(Display display, PrintStream out) {
    this.display = display;
    this.out = out;
  }

  public void print(Matrix matrix) {
    List<List<Text>> table = new ArrayList<>();
    matrix.headings().forEach(heading -> table.add(row(heading)));
    int headings = table.size();
    List<Matrix.Row> selected = matrix.rows().stream().filter(Matrix.Row::isSelected).toList();
    boolean showsAll = selected.size() <= SHORT_TABLE && !display.terse();
    List<Matrix.Row> notable =
        selected.stream().filter(row -> showsAll || row.differs() || row.fails()).toList();
    int limit = display.logs() == Display.Amount.OFF ? LONG_TABLE : notable.size();
    List<Matrix.Row> shown = notable.subList(0, Math.min(limit, notable.size()));
    shown.forEach(test -> table.add(row(test)));
    table.add(row(matrix.passedLines()));

    int[] widths = new int[matrix.columns().size() + 1];
    Arrays.setAll(
        widths, i -> table.stream().mapToInt(row -> row.get(i).text().length()).max().orElse(0));
    widths[0] = Math.min(widths[0], MAX_NAME_WIDTH);
    String rule = "  " + "-".repeat(Arrays.stream(widths).sum() + 2 * (widths.length - 1));

    out.println("\nMatrix: " + matrix.summary());
    table.subList(0, headings).forEach(row -> printRow(row, widths));
    out.println(rule);
    table.subList(headings, table.size() - 1).forEach(row -> printRow(row, widths));
    if (shown.size() < notable.size()) {
      out.println(
          "  ("
              + (notable.size() - shown.size())
              + " more that differ or fail; -v or --html shows all, and why)");
    }
    if (notable.size() < selected.size()) {
      out.println(
          "  (" + (selected.size() - notable.size()) + " alike in every cell, none failing)");
    }
    out.println(rule);
    printRow(table.get(table.size() - 1), widths);
  }

  private static List<Text> row(Matrix.Heading heading) {
    List<Text> row = new ArrayList<>(List.of(new Text(heading.label(), null)));
    heading.values().forEach(value -> row.add(new Text(value, null)));
    return row;
  }

  private static List<Text> row(Matrix.Row test) {
    List<Text> row = new ArrayList<>(List.of(new Text(test.name(), null)));
    for (TestResult cell : test.cells()) {
      row.add(new Text(Matrix.label(cell), cell == null ? null : cell.code()));
    }
    return row;
  }

  private void printRow(List<Text> row, int[] widths) {
    StringBuilder line = new StringBuilder();
    for (int i = 0; i < widths.length; i++) {
      Text cell = row.get(i);
      line.append("  ");
      line.append(cell.colour() == null ? cell.text() : display.paint(cell.text(), cell.colour()));
      line.append(" ".repeat(Math.max(0, widths[i] - cell.text().length())));
    }
    out.println(line.toString().stripTrailing());
  }
}
