package dev.jlit.runner.ci.drift;

import dev.jlit.runner.result.ToolchainDiff;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Compares what a command printed apart from its jobs. */
final class OutputComparison {
  static final String ERROR = "error";

  private static final String OUTPUT = "output";
  private static final int FEW_LINES = 3;
  private static final int DETAIL_LINES = 6;

  private OutputComparison() {}

  static List<Difference> ofMessages(List<String> before, List<String> after) {
    List<Difference> found = new ArrayList<>();
    Map<String, Difference> gone = new LinkedHashMap<>();
    for (String message : without(before, after)) {
      Difference old = message(message);
      gone.merge(
          old.family(),
          old,
          (first, next) -> {
            found.add(signed("- ", next));
            return first;
          });
    }
    for (String message : without(after, before)) {
      Difference now = message(message);
      Difference old = gone.remove(now.family());
      found.add(
          old == null
              ? signed("+ ", now)
              : new Difference(
                  now.subject(),
                  now.family(),
                  Difference.Edit.of(old.text(), now.text()).inContext()));
    }
    gone.values().forEach(old -> found.add(signed("- ", old)));
    return found;
  }

  private static Difference signed(String sign, Difference message) {
    return new Difference(message.subject(), sign + message.family(), sign + message.text());
  }

  private static Difference message(String message) {
    int colon = message.indexOf(": ");
    String kind = message.substring(0, Math.max(0, colon)).strip().replaceFirst("fatal.*", ERROR);
    String text = message.substring(colon + 1).strip();
    return new Difference(kind, kind + text.replaceAll("'[^']*'|\\S*[\\d/]\\S*", "_"), text);
  }

  static List<Difference> ofFunctions(
      Map<String, List<String>> before, Map<String, List<String>> after) {
    List<Difference> found = new ArrayList<>();
    String subject = ToolchainDiff.FUNCTIONS;
    for (String name : before.keySet()) {
      if (!after.containsKey(name)) {
        found.add(new Difference(subject, subject + " -", "- " + name));
      }
    }
    after.forEach(
        (name, body) -> {
          List<String> old = before.get(name);
          if (old == null) {
            found.add(new Difference(subject, subject + " +", "+ " + name));
          } else if (!old.equals(body)) {
            found.add(new Difference(subject, subject, name, excerpt(old, body)));
          }
        });
    return found;
  }

  static List<Difference> ofLines(List<String> before, List<String> after) {
    if (before.equals(after)) {
      return List.of();
    }
    List<String> gone = without(before, after);
    List<String> come = without(after, before);
    Map<String, Difference> byFamily = new LinkedHashMap<>();
    if (gone.size() == come.size()) {
      for (int i = 0; i < gone.size(); i++) {
        Difference.Edit edit = Difference.Edit.of(gone.get(i).strip(), come.get(i).strip());
        addLine(edit.before() + Difference.ARROW + edit.after(), edit.inContext(), byFamily);
      }
    } else {
      gone.forEach(line -> addLine("- " + line, "- " + line.strip(), byFamily));
      come.forEach(line -> addLine("+ " + line, "+ " + line.strip(), byFamily));
    }
    if (byFamily.isEmpty() || byFamily.size() > FEW_LINES) {
      String text = byFamily.isEmpty() ? "lines move or repeat" : "many lines differ";
      return List.of(new Difference(OUTPUT, text, text, excerpt(before, after)));
    }
    return List.copyOf(byFamily.values());
  }

  private static void addLine(String change, String text, Map<String, Difference> byFamily) {
    byFamily.computeIfAbsent(
        OUTPUT + " " + change.replaceAll("\\d+", "_"),
        family -> new Difference(OUTPUT, family, text));
  }

  /** The start of the stretch between what two texts share at their two ends. */
  private static List<String> excerpt(List<String> before, List<String> after) {
    int most = Math.min(before.size(), after.size());
    int head = 0;
    while (head < most && before.get(head).equals(after.get(head))) {
      head++;
    }
    int tail = 0;
    while (head + tail < most
        && before.get(before.size() - 1 - tail).equals(after.get(after.size() - 1 - tail))) {
      tail++;
    }
    List<String> lines = new ArrayList<>();
    addSome("- ", before.subList(head, before.size() - tail), lines);
    addSome("+ ", after.subList(head, after.size() - tail), lines);
    return lines;
  }

  private static void addSome(String sign, List<String> some, List<String> lines) {
    some.stream()
        .limit(DETAIL_LINES)
        .forEach(line -> lines.add(sign + line.strip().replaceAll("\\s+", " ")));
    if (some.size() > DETAIL_LINES) {
      lines.add(sign + "... and " + (some.size() - DETAIL_LINES) + " more lines");
    }
  }

  /** The distinct lines that the others lack, in order. */
  static List<String> without(List<String> lines, List<String> others) {
    Set<String> left = new LinkedHashSet<>(lines);
    others.forEach(left::remove);
    return new ArrayList<>(left);
  }
}
