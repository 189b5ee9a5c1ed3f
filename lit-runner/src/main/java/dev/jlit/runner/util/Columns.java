package dev.jlit.runner.util;

import java.util.ArrayList;
import java.util.List;

/** Lays out a table for a terminal. */
public final class Columns {
  /** One wider cell pushes only its own row to the right. */
  private static final int WIDEST = 72;

  private Columns() {}

  /** The rows, which have equally many cells, with two spaces between their columns. */
  public static List<String> align(List<List<String>> rows) {
    int[] widths = new int[rows.isEmpty() ? 0 : rows.get(0).size()];
    for (List<String> row : rows) {
      for (int i = 0; i < widths.length; i++) {
        int width = row.get(i).length();
        widths[i] = width > WIDEST ? widths[i] : Math.max(widths[i], width);
      }
    }
    List<String> lines = new ArrayList<>();
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        line.append(row.get(i))
            .append(" ".repeat(Math.max(0, widths[i] - row.get(i).length()) + 2));
      }
      lines.add(line.toString().stripTrailing());
    }
    return lines;
  }
}
