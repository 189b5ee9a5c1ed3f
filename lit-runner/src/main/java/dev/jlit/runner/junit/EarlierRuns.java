package dev.jlit.runner.junit;

import dev.jlit.runner.suite.config.TestCase;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What this JVM has run so far. Surefire runs failed tests again in the same JVM, and passes the
 * build if a test of that name has passed at any time.
 */
final class EarlierRuns {
  private static final Set<List<Object>> UPDATED = ConcurrentHashMap.newKeySet();
  private static final Map<String, Set<String>> CLASSES_BY_METHOD = new ConcurrentHashMap<>();

  private EarlierRuns() {}

  static void noteUpdate(String run, TestCase test) {
    UPDATED.add(List.of(run, test.source()));
  }

  static boolean hasUpdated(String run, TestCase test) {
    return UPDATED.contains(List.of(run, test.source()));
  }

  /**
   * Notes that a method runs. Tells whether it has run before, and so has a namesake that is nested
   * in the same top-level class, which Surefire 3.5 takes for the same method.
   */
  static boolean isRerunWithNamesake(String className, String method) {
    String asReported = className.replaceFirst("[$].*", "") + "." + method;
    Set<String> classes =
        CLASSES_BY_METHOD.computeIfAbsent(asReported, key -> ConcurrentHashMap.newKeySet());
    return !classes.add(className) && classes.size() > 1;
  }
}
