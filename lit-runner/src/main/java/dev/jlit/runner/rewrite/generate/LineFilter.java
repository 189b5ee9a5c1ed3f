package dev.jlit.runner.rewrite.generate;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The lines of a function that {@code --filter} and its kin leave to be checked.
 *
 * @param rules the first that finds a line decides on it
 * @param ends nothing is checked after a line that one of these finds
 */
record LineFilter(List<Rule> rules, List<Pattern> ends) {
  record Rule(Pattern regex, boolean keeps) {}

  /** Whether lines may be missing between two that are checked. */
  boolean leavesGaps() {
    return !rules.isEmpty();
  }

  List<String> apply(List<String> lines) {
    boolean keepsOthers = rules.stream().noneMatch(Rule::keeps);
    List<String> kept = new ArrayList<>();
    for (String line : lines) {
      if (rules.stream()
          .filter(rule -> rule.regex().matcher(line).find())
          .findFirst()
          .map(Rule::keeps)
          .orElse(keepsOthers)) {
        kept.add(line);
      }
      if (ends.stream().anyMatch(end -> end.matcher(line).find())) {
        break;
      }
    }
    return kept;
  }
}
