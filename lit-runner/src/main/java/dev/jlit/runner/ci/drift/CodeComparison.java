package dev.jlit.runner.ci.drift;

import dev.jlit.runner.result.ToolchainDiff;
import dev.jlit.runner.result.ToolchainDiff.Hunk;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Compares two outputs of which at least one has functions. */
final class CodeComparison {
  private static final String FUNCTIONS = ToolchainDiff.FUNCTIONS;

  private CodeComparison() {}

  /** Comments get a row only if nothing else differs, since they follow the code. */
  static List<Difference> between(Observation before, Observation after) {
    List<Difference> found = new ArrayList<>();
    List<Hunk> comments = new ArrayList<>();
    for (String name : before.functions().keySet()) {
      if (!after.functions().containsKey(name)) {
        found.add(Difference.alone(FUNCTIONS, FUNCTIONS + " -", "- ", name));
      }
    }
    after
        .functions()
        .forEach(
            (name, body) -> {
              List<String> old = before.functions().get(name);
              if (old == null) {
                found.add(Difference.alone(FUNCTIONS, FUNCTIONS + " +", "+ ", name));
              } else if (!old.equals(body)) {
                List<Hunk> hunks = Hunks.between(Listing.code(old), Listing.code(body));
                if (hunks.isEmpty()) {
                  comments.addAll(Hunks.between(old, body));
                } else {
                  double size = hunks.stream().mapToDouble(Hunks::size).sum();
                  found.add(
                      new Difference(FUNCTIONS, FUNCTIONS, name, Hunks.excerpt(hunks), true, size));
                }
              }
            });
    List<String> was = aroundShared(before.lines(), after.functions());
    List<String> is = aroundShared(after.lines(), before.functions());
    found.addAll(LineComparison.between("", Listing.code(was), Listing.code(is)));
    if (found.isEmpty()) {
      comments.addAll(Hunks.between(was, is));
    }
    if (found.isEmpty() && !comments.isEmpty()) {
      String text = "only comments differ";
      found.add(
          new Difference(LineComparison.OUTPUT, text, text, Hunks.excerpt(comments), true, 0));
    }
    return found;
  }

  /** A function that only one side has gets its row once. */
  private static List<String> aroundShared(List<String> lines, Map<String, ?> others) {
    return lines.stream()
        .filter(line -> Listing.functionAt(line).map(others::containsKey).orElse(true))
        .toList();
  }
}
