package dev.jlit.runner.util;

import java.util.Collection;
import java.util.Locale;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Guesses which known name a misspelt one stands for. */
public final class NearMiss {
  private NearMiss() {}

  /** The end of an error message: the likely name, or else all of them. */
  public static String hint(String word, Collection<String> known) {
    String closest = closest(word, known);
    return closest != null
        ? "; did you mean '" + closest + "'?"
        : known.isEmpty() ? "" : "; the choices are " + String.join(", ", new TreeSet<>(known));
  }

  public static @Nullable String closest(String word, Collection<String> known) {
    String closest = null;
    int limit = word.length() < 6 ? 2 : 3;
    for (String candidate : new TreeSet<>(known)) {
      if (Math.abs(candidate.length() - word.length()) < limit) {
        int distance = distance(word.toLowerCase(Locale.ROOT), candidate.toLowerCase(Locale.ROOT));
        if (distance < limit) {
          closest = candidate;
          limit = distance;
        }
      }
    }
    return closest;
  }

  /** The edit distance, in which swapping two neighbours is one edit. */
  public static int distance(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}
