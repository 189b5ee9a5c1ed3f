package dev.jlit.runner.rewrite.generate;

import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import dev.jlit.runner.shell.builtin.LineMatcher;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Deals out the rows of outputs that have no functions. The widest prefix takes the rows that all
 * its calls have, and what lies between those goes to narrower ones.
 */
final class SharedRows {
  /** The checks for one line or one job, which stay together. */
  record OutputRow(List<Expectation> checks, String signature) {
    OutputRow(List<Expectation> checks) {
      this(checks, Expectation.signature(checks));
    }
  }

  private final Outputs outputs;
  private final List<CheckBlock> blocks = new ArrayList<>();

  private SharedRows(Outputs outputs) {
    this.outputs = outputs;
  }

  /** Blocks in an order in which each call meets just its own rows. */
  static List<CheckBlock> deal(Outputs outputs, Map<CheckedOutput, List<OutputRow>> rows)
      throws InterruptedIOException, RefusedUpdateException {
    SharedRows dealer = new SharedRows(outputs);
    dealer.deal(rows);
    return dealer.blocks;
  }

  private void deal(Map<CheckedOutput, List<OutputRow>> rows)
      throws InterruptedIOException, RefusedUpdateException {
    Map<CheckedOutput, List<OutputRow>> left = new LinkedHashMap<>(rows);
    left.values().removeIf(List::isEmpty);
    List<String> prefixes =
        left.keySet().stream()
            .flatMap(call -> call.prefixes().stream())
            .distinct()
            .sorted(Comparator.comparing(prefix -> -outputs.usersOf(prefix).size()))
            .toList();
    for (String prefix : prefixes) {
      List<CheckedOutput> users = outputs.usersOf(prefix);
      List<String> common = left.keySet().containsAll(users) ? common(users, left) : List.of();
      if (!common.isEmpty()) {
        Map<CheckedOutput, List<OutputRow>> theirs = new LinkedHashMap<>();
        users.forEach(user -> theirs.put(user, left.remove(user)));
        share(prefix, common, theirs);
      }
    }
    if (!left.isEmpty()) {
      throw conflict(left.keySet().iterator().next(), rows);
    }
  }

  private void share(String prefix, List<String> common, Map<CheckedOutput, List<OutputRow>> rest)
      throws InterruptedIOException, RefusedUpdateException {
    Map<CheckedOutput, Integer> taken = new LinkedHashMap<>();
    for (String signature : common) {
      Map<CheckedOutput, List<OutputRow>> before = new LinkedHashMap<>();
      List<Expectation> checks = List.of();
      for (Map.Entry<CheckedOutput, List<OutputRow>> user : rest.entrySet()) {
        int from = taken.getOrDefault(user.getKey(), 0);
        int at = from;
        while (!user.getValue().get(at).signature().equals(signature)) {
          at++;
        }
        before.put(user.getKey(), user.getValue().subList(from, at));
        checks = checks.isEmpty() ? user.getValue().get(at).checks() : checks;
        taken.put(user.getKey(), at + 1);
      }
      deal(before);
      blocks.add(new CheckBlock(prefix, checks));
    }
    rest.replaceAll((user, rows) -> rows.subList(taken.getOrDefault(user, 0), rows.size()));
    deal(rest);
  }

  /** A sequence of rows that all the calls have. */
  private static List<String> common(
      List<CheckedOutput> users, Map<CheckedOutput, List<OutputRow>> rows)
      throws InterruptedIOException {
    List<String> common = signatures(rows.getOrDefault(users.get(0), List.of()));
    for (CheckedOutput user : users.subList(1, users.size())) {
      List<String> own = signatures(rows.getOrDefault(user, List.of()));
      if (!own.equals(common)) {
        List<String> both = new ArrayList<>();
        int copied = 0;
        for (LineMatcher.Region change : LineMatcher.changes(common, own)) {
          both.addAll(common.subList(copied, change.aStart()));
          copied = change.aEnd();
        }
        both.addAll(common.subList(copied, common.size()));
        common = both;
      }
    }
    return common;
  }

  private static List<String> signatures(List<OutputRow> rows) {
    return rows.stream().map(OutputRow::signature).toList();
  }

  private RefusedUpdateException conflict(
      CheckedOutput call, Map<CheckedOutput, List<OutputRow>> rows) {
    List<OutputRow> own = rows.getOrDefault(call, List.of());
    CheckedOutput rival =
        call.prefixes().stream()
            .flatMap(prefix -> outputs.usersOf(prefix).stream())
            .filter(
                other -> !signatures(own).equals(signatures(rows.getOrDefault(other, List.of()))))
            .findFirst()
            .orElse(call);
    Set<String> theirs = new HashSet<>();
    rows.getOrDefault(rival, List.of())
        .forEach(row -> row.checks().forEach(check -> theirs.add(check.actual())));
    String text =
        own.stream()
            .flatMap(row -> row.checks().stream())
            .map(Expectation::actual)
            .filter(actual -> !actual.isEmpty() && !theirs.contains(actual))
            .findFirst()
            .map(actual -> "`" + actual + "`")
            .orElse("what they print");
    return call.conflictWith(rival, text);
  }
}
