package dev.jlit.runner.rewrite.repair;

import dev.jlit.runner.suite.config.TestCase;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the feature that tells some cells of a matrix from others. */
final class CellConditions {
  private static final Pattern PLAIN = Pattern.compile("[\\w.+=-]+");

  /** A threshold also holds for versions to come, and a major version for its point releases. */
  private static final Comparator<String> PREFERENCE =
      Comparator.comparing((String feature) -> !isThreshold(feature))
          .thenComparing(feature -> feature.contains("."))
          .thenComparing(feature -> -version(feature))
          .thenComparing(Comparator.naturalOrder());

  private CellConditions() {}

  /** The best one that each of {@code these} has, and none of {@code those}. */
  static Optional<String> separating(Collection<TestCase> these, Collection<TestCase> those) {
    Set<String> features = new HashSet<>(these.iterator().next().config().features());
    these.forEach(test -> features.retainAll(test.config().features()));
    those.forEach(test -> features.removeAll(test.config().features()));
    return features.stream().filter(PLAIN.asMatchPredicate()).min(PREFERENCE);
  }

  /** As {@code clang-19+} is. */
  static boolean isThreshold(String feature) {
    return feature.endsWith("+") && version(feature) > 0;
  }

  /** The major version in a feature such as {@code clang-19.1}, or 0. */
  static int version(String feature) {
    String major = feature.replaceFirst("^.*-(\\d{1,6})(?:\\.\\d+)?\\+?$", "$1");
    return major.equals(feature) ? 0 : Integer.parseInt(major);
  }
}
