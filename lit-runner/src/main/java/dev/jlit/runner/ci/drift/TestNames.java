package dev.jlit.runner.ci.drift;

import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.suite.config.TestCase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives each test of a session a name of its own, although two suites may share a name. */
final class TestNames {
  private final Map<String, List<Path>> roots = new HashMap<>();

  TestNames(Session session) {
    for (TestCase test : session.discovered()) {
      List<Path> namesakes = roots.computeIfAbsent(test.id().suite(), name -> new ArrayList<>());
      if (!namesakes.contains(test.suite().sourceRoot())) {
        namesakes.add(test.suite().sourceRoot());
      }
    }
  }

  Observer.Run runOf(TestCase test) {
    List<Path> namesakes = roots.getOrDefault(test.id().suite(), List.of());
    int index = namesakes.indexOf(test.suite().sourceRoot());
    return new Observer.Run(
        test.id().testName() + (index > 0 ? " #" + (index + 1) : ""), test.cell());
  }
}
