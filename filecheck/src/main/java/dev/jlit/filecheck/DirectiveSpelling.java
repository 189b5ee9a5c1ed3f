package dev.jlit.filecheck;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How FileCheck's directives are spelt: a prefix, and at most one suffix. */
public final class DirectiveSpelling {
  private static final List<String> SUFFIXES =
      List.of("NEXT", "SAME", "NOT", "DAG", "LABEL", "EMPTY");

  private static final String USUAL_PREFIX = "CHECK";

  /**
   * What is wrong with a word that is nearly a directive.
   *
   * @param meant the word to write in its place, if that is clear
   */
  public record Slip(String advice, @Nullable String meant) {
    static Slip of(String meant) {
      return new Slip("did you mean " + meant + ":?", meant);
    }
  }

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

  /** Judges a word before a colon; null if it is a directive, or is not close to one. */
  public static @Nullable Slip slipIn(String word, Collection<String> prefixes) {
    String prefix = prefixOf(word);
    if (prefixes.contains(word) || prefixes.contains(prefix)) {
      return null;
    }
    for (String candidate : prefixes) {
      Slip slip = slipIn(word, candidate);
      if (slip != null) {
        return slip;
      }
    }
    // Other prefixes, such as CHECK1 and GFX9, are one letter from their siblings on purpose.
    boolean slip =
        prefixes.contains(USUAL_PREFIX)
            && !prefix.startsWith(USUAL_PREFIX)
            && isSlipFor(prefix, USUAL_PREFIX);
    return slip ? Slip.of(USUAL_PREFIX + word.substring(prefix.length())) : null;
  }

  private static @Nullable Slip slipIn(String word, String prefix) {
    if (!word.regionMatches(true, 0, prefix, 0, prefix.length())) {
      return null;
    }
    String tail = word.substring(prefix.length()).toUpperCase(Locale.ROOT);
    if (tail.isEmpty() || prefixOf(prefix + tail).equals(prefix)) {
      return Slip.of(prefix + tail);
    }
    List<String> parts = List.of(tail.replaceFirst("^[-_]+", "").split("[-_]+", -1));
    boolean separated = tail.startsWith("-") || tail.startsWith("_");
    if (parts.get(0).startsWith("COUNT") && parts.size() <= 2 && separated) {
      String count = String.join("", parts).substring("COUNT".length());
      return isNumber(count)
          ? Slip.of(prefix + "-COUNT-" + count)
          : new Slip("write it as " + prefix + "-COUNT-3:", null);
    }
    if (parts.size() == 2 && SUFFIXES.containsAll(parts)) {
      return new Slip("suffixes cannot be combined", null);
    }
    for (String suffix : parts.size() == 1 ? SUFFIXES : List.<String>of()) {
      if (separated ? isSlipFor(parts.get(0), suffix) : parts.get(0).equals(suffix)) {
        return Slip.of(prefix + "-" + suffix);
      }
    }
    return null;
  }

  /** Whether a word is another, but for one letter that is added, lost, changed or swapped. */
  private static boolean isSlipFor(String word, String meant) {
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

  private static boolean isNumber(String text) {
    return !text.isEmpty() && text.chars().allMatch(Character::isDigit);
  }
}
