package dev.jlit.runner.rewrite.generate;

import dev.jlit.runner.rewrite.generate.CheckPart.Captured;
import dev.jlit.runner.rewrite.generate.CheckPart.Recaptured;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives each value of one scope a name of its own: its old one, where the old checks show it. */
final class VariableNames {
  private record Claim(String value, String name) {}

  private final Map<String, String> byValue = new HashMap<>();
  private final Set<String> taken = new HashSet<>();
  private final Map<String, Integer> lastNumbers = new HashMap<>();

  /** A name goes to the value for which it stood most often. */
  VariableNames(List<Expectation> lines, boolean shared) {
    Map<Claim, Integer> votes = new LinkedHashMap<>();
    for (Expectation line : lines) {
      for (CheckPart part : line.parts()) {
        if (part instanceof Recaptured old && old.capture().shared() == shared) {
          int weight = old.name().equals(old.capture().name()) ? 3 : 2;
          votes.merge(new Claim(old.capture().value(), old.name()), weight, Integer::sum);
        }
      }
    }
    votes.entrySet().stream()
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .map(Map.Entry::getKey)
        .forEachOrdered(
            claim -> {
              if (!byValue.containsKey(claim.value()) && taken.add(claim.name())) {
                byValue.put(claim.value(), claim.name());
              }
            });
  }

  String of(Captured capture) {
    return byValue.computeIfAbsent(capture.value(), value -> unused(capture.name()));
  }

  private String unused(String wish) {
    String name = wish;
    while (!taken.add(name)) {
      String stem = wish.replaceFirst("\\d+$", "");
      name = stem + lastNumbers.merge(stem, 1, Integer::sum);
    }
    return name;
  }
}
