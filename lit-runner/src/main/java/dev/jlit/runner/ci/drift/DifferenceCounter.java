package dev.jlit.runner.ci.drift;

import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.ToolchainDiff;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Counts the differences between two toolchains, test by test. */
final class DifferenceCounter {
  private final String before;
  private final String after;
  private final Map<String, Integer> familyCounts = new HashMap<>();
  private final Map<String, Integer> digests = new HashMap<>();
  private final Map<String, Map<String, ToolchainDiff.Variant>> variants = new HashMap<>();
  private final List<ToolchainDiff.Variant> gaps = new ArrayList<>();
  private int commands;
  private int differing;

  DifferenceCounter(String before, String after) {
    this.before = before;
    this.after = after;
  }

  void compare(Transcript old, Transcript now) {
    Set<String> names = new LinkedHashSet<>(now.commands().keySet());
    names.addAll(old.commands().keySet());
    for (String name : names) {
      int line = now.lines().getOrDefault(name, old.lines().getOrDefault(name, 0));
      Observation was = old.commands().get(name);
      Observation is = now.commands().get(name);
      if (was == null || is == null) {
        String why = (was == null ? old : now).whyCutShort();
        String text =
            (was == null ? "not run by " + before : "not run by " + after)
                + (why.isEmpty() ? "" : ": " + why);
        count(List.of(new Difference("command", text, text)), now.file(), line);
        continue;
      }
      count(Difference.between(was, is), now.file(), line);
      String gap = is.gap().isEmpty() ? was.gap() : is.gap();
      if (!gap.isEmpty()) {
        addGap(gap, now.file(), line);
      }
    }
    Stream.of(now.whyCutShort(), old.whyCutShort())
        .filter(why -> !why.isEmpty() && !why.equals(ResultCode.UNSUPPORTED.name()))
        .findFirst()
        .ifPresent(why -> addGap(why, now.file(), 0));
  }

  ToolchainDiff result() {
    List<ToolchainDiff.Family> families = new ArrayList<>();
    variants.forEach(
        (key, byText) ->
            families.add(
                new ToolchainDiff.Family(
                    key,
                    familyCounts.getOrDefault(key, 0),
                    digests.getOrDefault(key, 0),
                    List.copyOf(byText.values()))));
    return new ToolchainDiff(before, after, commands, differing, families, gaps);
  }

  private void addGap(String reason, String file, int line) {
    gaps.add(new ToolchainDiff.Variant(List.of(), reason, 1, file, line, List.of()));
  }

  /** A command counts once for a change, however many of its jobs have it. */
  private void count(List<Difference> differences, String file, int line) {
    commands++;
    differing += differences.isEmpty() ? 0 : 1;
    Set<String> families = new HashSet<>();
    Set<List<String>> counted = new HashSet<>();
    for (Difference each : differences) {
      if (families.add(each.family())) {
        familyCounts.merge(each.family(), 1, Integer::sum);
        digests.merge(each.family(), (line + file).hashCode(), Integer::sum);
      }
      int weight = counted.add(List.of(each.family(), each.text())) ? 1 : 0;
      variants
          .computeIfAbsent(each.family(), key -> new HashMap<>())
          .merge(
              each.text(),
              new ToolchainDiff.Variant(
                  List.of(each.subject()), each.text(), weight, file, line, each.detail()),
              ToolchainDiff.Variant::plus);
    }
  }
}
