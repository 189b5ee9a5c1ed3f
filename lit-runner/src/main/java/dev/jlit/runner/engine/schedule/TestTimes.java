package dev.jlit.runner.engine.schedule;

import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.suite.config.Suite;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.support.Message;
import dev.jlit.runner.util.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * How long each test last took, in lit's {@code .lit_test_times.txt}: a line holds the seconds,
 * negative for a failure, and the path. It is only a hint, so what cannot be read is ignored.
 */
public final class TestTimes {
  private static final String FILE_NAME = ".lit_test_times.txt";

  private final Map<Path, Map<String, Double>> byOutputRoot = new HashMap<>();

  TestTimes(List<TestCase> tests) {
    for (TestCase test : tests) {
      Suite suite = test.suite();
      if (!byOutputRoot.containsKey(suite.outputRoot())) {
        byOutputRoot.put(suite.outputRoot(), read(suite));
      }
    }
  }

  /** Whether some of the tests have run before, and none of them failed then. */
  public static boolean noneFailed(List<TestCase> tests) {
    TestTimes times = new TestTimes(tests);
    return tests.stream().anyMatch(test -> times.previous(test) > 0)
        && tests.stream().noneMatch(test -> times.previous(test) < 0);
  }

  boolean isEmpty() {
    for (Map<String, Double> times : byOutputRoot.values()) {
      if (!times.isEmpty()) {
        return false;
      }
    }
    return true;
  }

  /** The seconds of the test's last run, negative if it failed; 0 if unknown. */
  double previous(TestCase test) {
    return byOutputRoot
        .getOrDefault(test.suite().outputRoot(), Map.of())
        .getOrDefault(test.id().path(), 0.0);
  }

  /** Puts the tests that failed first, and within each kind the slowest. */
  int compare(TestCase one, TestCase other) {
    double first = previous(one);
    double second = previous(other);
    int byFailure = Boolean.compare(first >= 0, second >= 0);
    return byFailure != 0 ? byFailure : Double.compare(Math.abs(second), Math.abs(first));
  }

  /** Merges the results into each suite's file. A test failed if any of its cells did. */
  static void record(Map<TestCase, TestResult> results, Consumer<Message> messages) {
    Map<Path, Suite> suites = new HashMap<>();
    Map<Path, Map<String, Double>> fresh = new HashMap<>();
    results.forEach(
        (test, result) -> {
          Suite suite = test.suite();
          double seconds = Math.max(result.timing().seconds(), 1e-6);
          // A test that stopped early at a given line has not shown that it passes.
          if (result.timing().worker() > 0 && test.lastLine() == 0) {
            suites.put(suite.outputRoot(), suite);
            fresh
                .computeIfAbsent(suite.outputRoot(), root -> new HashMap<>())
                .merge(test.id().path(), result.code().isFailure() ? -seconds : seconds, Math::min);
          }
        });
    for (Suite suite : suites.values()) {
      Map<String, Double> times = new TreeMap<>(read(suite));
      times.putAll(fresh.getOrDefault(suite.outputRoot(), Map.of()));
      try {
        write(suite.outputRoot(), times);
      } catch (JlitException e) {
        messages.accept(Message.warning("test times are not recorded: " + e.getMessage()));
      }
    }
  }

  private static void write(Path outputRoot, Map<String, Double> times) {
    if (Files.isDirectory(outputRoot)) {
      AtomicFile.write(
          outputRoot.resolve(FILE_NAME),
          out -> {
            for (Map.Entry<String, Double> time : times.entrySet()) {
              out.write(time.getValue().floatValue() + " " + time.getKey() + "\n");
            }
          });
    }
  }

  private static Map<String, Double> read(Suite suite) {
    Path file = suite.outputRoot().resolve(FILE_NAME);
    if (!Files.exists(file)) {
      file = suite.sourceRoot().resolve(FILE_NAME);
    }
    Map<String, Double> times = new HashMap<>();
    try {
      for (String line : Files.exists(file) ? Files.readAllLines(file) : List.<String>of()) {
        int blank = line.indexOf(' ');
        double seconds = Double.parseDouble(line.substring(0, Math.max(blank, 0)));
        times.put(line.substring(blank + 1), Double.isFinite(seconds) ? seconds : 0);
      }
    } catch (IOException | NumberFormatException e) {
      return Map.of();
    }
    return times;
  }
}
