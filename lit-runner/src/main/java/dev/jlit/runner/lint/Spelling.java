package dev.jlit.runner.lint;

import dev.jlit.runner.util.NearMiss;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How FileCheck's directives are spelt: a prefix, and at most one suffix. */
final class Spelling {
  private static final List<String> SUFFIXES =
      List.of("NEXT", "SAME", "NOT", "DAG", "LABEL", "EMPTY");

  private Spelling() {}

  /** The word without its suffix, if it has a valid one. */
  static String prefixOf(String word) {
    int dash = word.lastIndexOf('-');
    String last = word.substring(dash + 1);
    if (dash > 0 && SUFFIXES.contains(last)) {
      return word.substring(0, dash);
    }
    boolean counted = dash > 6 && word.startsWith("-COUNT", dash - 6) && isNumber(last);
    return counted ? word.substring(0, dash - 6) : word;
  }

  static boolean hasSuffix(String word) {
    return prefixOf(word).length() < word.length();
  }

  /** What is wrong with a word that is nearly a directive of the prefix; null if it is not one. */
  static @Nullable String fault(String word, String prefix) {
    if (!word.regionMatches(true, 0, prefix, 0, prefix.length())) {
      return null;
    }
    String tail = word.substring(prefix.length()).toUpperCase(Locale.ROOT);
    if (tail.isEmpty() || prefixOf(prefix + tail).equals(prefix)) {
      return meaning(prefix + tail);
    }
    List<String> parts = List.of(tail.replaceFirst("^[-_]+", "").split("[-_]+", -1));
    boolean separated = tail.startsWith("-") || tail.startsWith("_");
    if (parts.get(0).startsWith("COUNT") && parts.size() <= 2 && separated) {
      return "write it as " + prefix + "-COUNT-3:";
    }
    if (parts.size() == 2 && SUFFIXES.containsAll(parts)) {
      return "suffixes cannot be combined";
    }
    for (String suffix : parts.size() == 1 ? SUFFIXES : List.<String>of()) {
      if (NearMiss.distance(parts.get(0), suffix) <= (separated ? 1 : 0)) {
        return meaning(prefix + "-" + suffix);
      }
    }
    return null;
  }

  private static String meaning(String directive) {
    return "did you mean " + directive + ":?";
  }

  private static boolean isNumber(String text) {
    return !text.isEmpty() && text.chars().allMatch(Character::isDigit);
  }
}
