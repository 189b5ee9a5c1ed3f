package dev.jlit.runner.engine.schedule;

import dev.jlit.runner.result.Rerun;
import dev.jlit.runner.result.TestId;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.run.Target;
import dev.jlit.runner.suite.config.TestCase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the words that select one test of a run again. */
final class Reruns {
  private Reruns() {}

  /**
   * {@code targets} are the paths that the user named, from which the test's config is found.
   * {@code wanted} is the test or a part of it.
   */
  static Rerun of(TestCase test, TestId wanted, List<Target> targets, RunOptions options) {
    List<String> start = new ArrayList<>(options.rerunStart());
    test.cell().params().forEach((param, value) -> start.add("-D" + param + "=" + value));
    Path path = pathOf(test, targets, options.folder());
    if (path != null) {
      return new Rerun(start, List.of(operand(path)), true);
    }
    TestId id = test.config().format().partsOf(test).contains(wanted) ? wanted : test.id();
    String name = id.testName().replaceAll("[\\\\^$.|?*+()\\[\\]{}]", "\\\\$0");
    List<String> selector = new ArrayList<>(List.of("--filter=^" + name + "$"));
    for (Target target : targets) {
      selector.add(operand(target.path()));
    }
    return new Rerun(start, selector, false);
  }

  /** In a build folder, the source's own path would lead to a config that cannot stand alone. */
  private static @Nullable Path pathOf(TestCase test, List<Target> targets, Path folder) {
    if (test.config().script() == null || test.listed().ownName() != null) {
      return null;
    }
    for (Target target : targets) {
      Path named = folder.resolve(target.path()).normalize();
      for (Path place : List.of(test.source(), test.execPath())) {
        if (place.startsWith(named)) {
          Path path = target.path().resolve(named.relativize(place));
          return path.startsWith(".") && path.getNameCount() > 1
              ? path.subpath(1, path.getNameCount())
              : path;
        }
      }
    }
    return null;
  }

  private static String operand(Path path) {
    String text = path.toString();
    return text.startsWith("-") || text.startsWith("@") ? "./" + text : text;
  }
}
