package dev.jlit.runner.ci.drift;

import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.result.TestId;
import dev.jlit.runner.run.Target;
import dev.jlit.runner.suite.config.Suite;
import dev.jlit.runner.suite.config.TestCase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Tells a snapshot's test that a run did not look for from one that is gone. */
public final class RunScope {
  private final Session run;
  private final Set<String> found = new HashSet<>();

  /** By how the names of their tests start. */
  private final Map<String, Suite> suites = new HashMap<>();

  /** It may be asked after the run has closed. */
  public RunScope(Session run) {
    this.run = run;
    for (TestCase test : run.discovered()) {
      found.add(test.id().testName());
      suites.putIfAbsent(new TestId(test.id().suite(), "", "").testName(), test.suite());
    }
  }

  /** Whether the test surely lies outside the run's paths. Of another suite's, nothing is known. */
  public boolean leavesOut(String name) {
    return !found.contains(name.replaceFirst(" #\\d+$", ""))
        && suites.entrySet().stream()
            .filter(suite -> name.startsWith(suite.getKey()))
            .anyMatch(
                suite -> !isSearched(suite.getValue(), name.substring(suite.getKey().length())));
  }

  private boolean isSearched(Suite suite, String path) {
    for (Target target : run.targets()) {
      Path given = real(run.options().folder().resolve(target.path()));
      if (real(suite.sourceRoot()).resolve(path).startsWith(given)
          || real(suite.execRoot()).resolve(path).startsWith(given)) {
        return true;
      }
    }
    return false;
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException onlyInTheSourceTree) {
      return path.normalize();
    }
  }
}
