package dev.jlit.filecheck;

import dev.jlit.filecheck.explain.Explanation;
import dev.jlit.filecheck.explain.Terminal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.TreeSet;

/** Lays out a result's first failure, and sums up the mismatches behind it. */
final class MismatchRows {
  private static final int MAX_GROUPS = 10;
  private static final int LINES_WIDTH = 30;

  private MismatchRows() {}

  static List<String> of(Result result, String name, int width) {
    Explanation first = result.failures().isEmpty() ? null : result.failures().get(0).explanation();
    if (first == null) {
      return List.of();
    }
    List<String> rows = new ArrayList<>(first.rows(name, width));
    Map<String, SortedSet<Integer>> groups = new LinkedHashMap<>();
    for (Mismatch mismatch : result.mismatches()) {
      Explanation other = mismatch.failure().explanation();
      boolean shown =
          other != null
              && other.line() == first.line()
              && (other.line() > 0 || other.summary().equals(first.summary()));
      if (mismatch.certain() && other != null && !shown) {
        String difference = other.difference();
        groups
            .computeIfAbsent(
                difference.isEmpty() ? other.summary() : difference, k -> new TreeSet<>())
            .add(other.line());
      }
    }
    if (!groups.isEmpty()) {
      rows.add(Result.FURTHER_MISMATCHES);
      addGroups(new ArrayList<>(groups.entrySet()), result.complete(), width, rows);
    }
    return rows;
  }

  private static void addGroups(
      List<Map.Entry<String, SortedSet<Integer>>> groups,
      boolean complete,
      int width,
      List<String> rows) {
    SortedSet<Integer> rest = new TreeSet<>();
    for (int i = 0; i < groups.size(); i++) {
      if (i < MAX_GROUPS || groups.size() == MAX_GROUPS + 1) {
        String lines = lines(groups.get(i).getValue(), LINES_WIDTH);
        String row = lines + ": " + Terminal.harmless(groups.get(i).getKey());
        for (String part : Terminal.wrap(row, width - 2)) {
          rows.add("  " + part);
        }
      } else {
        rest.addAll(groups.get(i).getValue());
      }
    }
    if (!rest.isEmpty()) {
      rows.add("  and others on " + lines(rest, width - LINES_WIDTH));
    }
    if (!complete) {
      rows.add("  the search for more stopped at its limit");
    }
  }

  private static String lines(SortedSet<Integer> lines, int width) {
    if (lines.last() == 0) {
      return "--implicit-check-not";
    }
    SortedSet<Integer> numbers = lines.tailSet(1);
    StringJoiner list = new StringJoiner(", ", numbers.size() == 1 ? "line " : "lines ", "");
    int left = numbers.size();
    for (int line : numbers) {
      if (list.length() < width - " and 10 more".length() || left == 1) {
        list.add(Integer.toString(line));
        left--;
      } else {
        return list + " and " + left + " more";
      }
    }
    return list.toString();
  }
}
