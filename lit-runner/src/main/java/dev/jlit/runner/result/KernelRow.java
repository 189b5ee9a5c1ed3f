package dev.jlit.runner.result;

import static dev.jlit.runner.util.Fields.required;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A change of a kernel between two toolchains, and a command whose output has it. */
public record KernelRow(KernelChange change, ToolchainDiff.Affected where) {
  private static final Comparator<KernelRow> ORDER =
      Comparator.comparing(KernelRow::change, KernelChange.WORST_FIRST)
          .thenComparing(row -> row.where.test())
          .thenComparingInt(row -> row.where.line());

  public KernelRow {
    required(change, "change");
    required(where, "where");
  }

  /** Such as {@code gemm.cu:3}. */
  public String example() {
    return where.line() == 0 ? where.file() : where.file() + ":" + where.line();
  }

  /** The worst first. Where several commands of a test have the same change, the first stays. */
  static List<KernelRow> inOrder(List<KernelRow> rows) {
    List<KernelRow> sorted = new ArrayList<>(rows);
    sorted.sort(ORDER);
    Set<List<Object>> seen = new HashSet<>();
    sorted.removeIf(row -> !seen.add(List.of(row.where.test(), row.change)));
    return List.copyOf(sorted);
  }
}
