package dev.jlit.runner.ci.report;

import dev.jlit.runner.result.KernelChange;
import dev.jlit.runner.result.KernelComparison;
import dev.jlit.runner.result.KernelRow;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.ToolchainDiff;
import dev.jlit.runner.toolchain.kernels.KernelTable;
import dev.jlit.runner.util.Columns;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Prints what differs between toolchains, each distinct change on a row. */
public final class DiffTable {
  /** How many rows open the summary of a matrix. */
  private static final int SUMMARY_ROWS = 15;

  private static final int KERNEL_ROWS = 20;
  private static final int TEXT_WIDTH = 70;
  private static final int SUBJECT_WIDTH = 24;

  /** What follows a change that is marked within a line. */
  private static final Pattern CONTEXT = Pattern.compile("( -> [^}]{0,200}}.{6}).{4,}");

  private final PrintStream out;
  private final boolean all;

  /** With {@code all}, no row is folded or cut, and each shows its detail. */
  public DiffTable(PrintStream out, boolean all) {
    this.out = out;
    this.all = all;
  }

  /** Prints the start of each comparison of a matrix in which some command ran. */
  public static void printSummaries(RunResult run, PrintStream out) {
    for (ToolchainDiff diff : run.setup().diffs()) {
      if (diff.commands() > 0) {
        out.println();
        new DiffTable(out, false).print(diff, SUMMARY_ROWS);
      }
    }
  }

  /** Prints at most so many rows, and then the lines that show one of them. */
  public void print(ToolchainDiff diff, int limit) {
    out.println(diff.heading());
    if (diff.kernelRows().isEmpty() && diff.kernelCount() > 0) {
      out.println("  " + KernelTable.summary(new KernelComparison(List.of(), diff.kernelCount())));
    }
    printKernels(diff.kernelRows(), all ? limit : Math.min(limit, KERNEL_ROWS));
    List<ToolchainDiff.Variant> rows = diff.rows(all);
    List<ToolchainDiff.Variant> shown = rows.subList(0, Math.min(limit, rows.size()));
    List<List<String>> cells = new ArrayList<>();
    for (ToolchainDiff.Variant row : shown) {
      int digits = String.valueOf(shown.get(0).commands()).length();
      String count = " ".repeat(digits - String.valueOf(row.commands()).length()) + row.count();
      cells.add(
          List.of(
              cut(row.subject(), SUBJECT_WIDTH),
              cut(row.text(), TEXT_WIDTH),
              count,
              row.example()));
    }
    Columns.align(cells).forEach(line -> out.println("  " + line));
    if (rows.size() > limit) {
      out.println("  ... and " + (rows.size() - limit) + " more, which jlit diff lists");
    }
    diff.caveats().forEach(caveat -> out.println("  " + cut(caveat, 3 * TEXT_WIDTH)));
    Set<String> subjects = new HashSet<>();
    for (ToolchainDiff.Variant row : shown) {
      if (!row.detail().isEmpty() && (subjects.add(row.subject()) || all)) {
        boolean code = row.subject().equals(ToolchainDiff.FUNCTIONS);
        out.printf(
            "%n  %s in %s:%n", code ? row.text().split(", ", 2)[0] : "Output", row.example());
        row.detail().forEach(line -> out.println("    " + cut(line, 2 * TEXT_WIDTH)));
      }
    }
  }

  private void printKernels(List<KernelRow> rows, int limit) {
    if (rows.isEmpty()) {
      return;
    }
    List<KernelChange> changes = rows.stream().map(KernelRow::change).toList();
    out.println("  " + KernelTable.summary(new KernelComparison(changes, 0)));
    List<List<String>> cells = new ArrayList<>();
    for (KernelRow row : rows.subList(0, Math.min(limit, rows.size()))) {
      List<String> line = new ArrayList<>(KernelTable.cells(row.change()));
      line.add(row.example());
      cells.add(line);
    }
    Columns.align(cells).forEach(line -> out.println("  " + line.replaceAll("\\p{Cntrl}", " ")));
    if (rows.size() > limit) {
      out.println("  ... and " + (rows.size() - limit) + " more, which jlit diff --all lists");
    }
    out.println();
  }

  /** The end of a path or a list tells more than its middle. A tool's output moves no cursor. */
  private String cut(String text, int width) {
    String plain = text.replaceAll("\\p{Cntrl}", " ");
    if (all || plain.length() <= width) {
      return plain;
    }
    plain = plain.replaceAll(" \\[-W[\\w-]+]", "").replaceAll("<\\w+>(?:/[^/ ]+){2,40}/", ".../");
    if (plain.length() > width) {
      plain = CONTEXT.matcher(plain).replaceFirst("$1...");
    }
    int tail = width * 2 / 5;
    return plain.length() <= width
        ? plain
        : plain.substring(0, width - tail - 3) + "..." + plain.substring(plain.length() - tail);
  }
}
