package dev.jlit.filecheck;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How FileCheck's directives are spelt: a prefix, and at most one suffix. */
public final class DirectiveSpelling {
  private static final List<String> SUFFIXES =
      List.of("NEXT", "SAME", "NOT", "DAG", "LABEL", "EMPTY");

  private DirectiveSpelling() {}

  /** The word without its suffix, if it has a valid one. */
  public static String prefixOf(String word) {
    int dash = word.lastIndexOf('-');
    String last = word.substring(dash + 1);
    if (dash > 0 && SUFFIXES.contains(last)) {
      return word.substring(0, dash);
    }
    boolean counted = dash > 6 && word.startsWith("-COUNT", dash - 6) && isNumber(last);
    return counted ? word.substring(0, dash - 6) : word;
  }

  /** Whether the word ends in a valid suffix. */
  public static boolean hasSuffix(String word) {
    return prefixOf(word).length() < word.length();
  }

  /** What is wrong with a word that is nearly a directive of the prefix; null if it is not one. */
  public static @Nullable String fault(String word, String prefix) {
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
      if (separated ? isSlipFor(parts.get(0), suffix) : parts.get(0).equals(suffix)) {
        return meaning(prefix + "-" + suffix);
      }
    }
    return null;
  }

  /** Whether a word is another, but for one letter that is added, lost, changed or swapped. */
  static boolean isSlipFor(String word, String meant) {
    int at = 0;
    while (at < Math.min(word.length(), meant.length()) && word.charAt(at) == meant.charAt(at)) {
      at++;
    }
    String rest = word.substring(at);
    String wanted = meant.substring(at);
    if (rest.isEmpty() || wanted.isEmpty()) {
      return rest.length() + wanted.length() <= 1;
    }
    boolean swapped =
        rest.length() > 1
            && wanted.equals("" + rest.charAt(1) + rest.charAt(0) + rest.substring(2));
    return swapped
        || rest.substring(1).equals(wanted)
        || rest.equals(wanted.substring(1))
        || rest.substring(1).equals(wanted.substring(1));
  }

  static String meaning(String directive) {
    return "did you mean " + directive + ":?";
  }

  private static boolean isNumber(String text) {
    return !text.isEmpty() && text.chars().allMatch(Character::isDigit);
  }
}
