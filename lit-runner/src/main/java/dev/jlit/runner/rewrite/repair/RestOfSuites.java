package dev.jlit.runner.rewrite.repair;

import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.run.Target;
import dev.jlit.runner.suite.config.Suite;
import dev.jlit.runner.suite.config.TestCase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tests of a run's suites that lie outside its paths. An update can break them as well. */
final class RestOfSuites implements AutoCloseable {
  private final Session run;

  /** Open for as long as its tests may run, since a Python format lives in it. */
  private @Nullable Session whole;

  RestOfSuites(Session run) {
    this.run = run;
  }

  /** Discovers the rest of these tests' suites. Call it once. */
  List<TestCase> around(Collection<TestCase> tests) throws IOException {
    Set<Path> roots = new LinkedHashSet<>();
    for (Target target : run.targets()) {
      Path given = run.options().folder().resolve(target.path()).normalize();
      Path real = given.toFile().exists() ? given.toRealPath() : given;
      for (Suite suite : tests.stream().map(TestCase::suite).distinct().toList()) {
        // A build tree may lie inside the source tree, and then holds the config.
        for (Path root : List.of(suite.execRoot(), suite.sourceRoot())) {
          if (root.toFile().exists() && real.startsWith(root.toRealPath())) {
            if (!real.equals(root.toRealPath())) {
              roots.add(root);
            }
            break;
          }
        }
      }
    }
    if (roots.isEmpty()) {
      return List.of();
    }
    List<Target> targets = roots.stream().map(Target::of).toList();
    whole = Session.open(targets, run.options(), said -> {}, run.newCancellableScope());
    Set<Path> known = new HashSet<>();
    run.discovered().forEach(test -> known.add(test.source()));
    List<TestCase> rest = new ArrayList<>(whole.discovered());
    rest.removeIf(test -> known.contains(test.source()));
    return rest;
  }

  @Override
  public void close() {
    if (whole != null) {
      whole.close();
    }
  }
}
