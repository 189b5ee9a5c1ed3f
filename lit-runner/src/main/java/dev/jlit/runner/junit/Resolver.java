package dev.jlit.runner.junit;

import dev.jlit.runner.config.TestCase;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.RunSetup;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.schedule.Session;
import dev.jlit.runner.support.JlitException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.ClassSource;

/** Finds the tests of one origin and adds their nodes. Any fault becomes a test that fails. */
final class Resolver {
  private final TestDescriptor engine;
  private final Selectors.Wanted wanted;
  private final Parameters parameters;
  private final UniqueId originId;
  private final TestDescriptor parent;

  Resolver(TestDescriptor engine, Selectors.Wanted wanted, Parameters parameters) {
    this.engine = engine;
    this.wanted = wanted;
    this.parameters = parameters;
    originId = wanted.origin().id(engine.getUniqueId());
    if (wanted.origin() instanceof Origin.Marked marked) {
      // Surefire ignores a failure unless some container above it has a ClassSource.
      Class<?> type = marked.type();
      parent = new Descriptors.Container(originId, type.getSimpleName(), ClassSource.from(type));
      engine.addChild(parent);
    } else {
      parent = engine;
    }
  }

  Batch resolve() {
    Batch.Runner runner;
    try {
      runner = addTests();
    } catch (Exception | LinkageError | AssertionError e) {
      List.copyOf(parent.getChildren()).stream()
          .filter(child -> child.getUniqueId().hasPrefix(originId))
          .forEach(parent::removeChild);
      UniqueId id = originId.append(Descriptors.Problem.SEGMENT, "discovery");
      parent.addChild(new Descriptors.Problem(id, sourceOfProblem(), e));
      runner =
          (progress, cancelled) -> new RunResult(List.of(), 0, 0, "", RunSetup.undescribed(""));
    }
    List<TestDescriptor> tops = new ArrayList<>(engine.getChildren());
    tops.removeIf(top -> !top.getUniqueId().hasPrefix(originId));
    return new Batch(tops, runner);
  }

  private Batch.Runner addTests() throws Exception {
    RunOptions options = wanted.origin().options(parameters);
    List<Path> paths = new ArrayList<>(wanted.paths());
    if (!paths.isEmpty()) {
      add(paths, options, id -> true);
    }
    if (!wanted.ids().isEmpty()) {
      addById(options);
      paths.addAll(wanted.origin().paths());
    }
    return (progress, cancelled) -> run(paths, options, progress, cancelled);
  }

  private void addById(RunOptions options) {
    Set<UniqueId> ids = new LinkedHashSet<>();
    for (UniqueId id : wanted.ids()) {
      // A RUN line needs its whole file, and a problem that is now solved stood for everything.
      String type = id.getLastSegment().getType();
      boolean widens =
          type.equals(Descriptors.ForLine.SEGMENT) || type.equals(Descriptors.Problem.SEGMENT);
      ids.add(widens ? id.removeLastSegment() : id);
    }
    Set<UniqueId> unmatched = new LinkedHashSet<>(ids);
    unmatched.remove(originId);
    add(wanted.origin().paths(), options, file -> isSelected(file, ids, unmatched));
    if (!unmatched.isEmpty()) {
      throw new JlitException("there is no test " + unmatched.iterator().next());
    }
  }

  private static boolean isSelected(UniqueId file, Set<UniqueId> ids, Set<UniqueId> unmatched) {
    boolean selected = false;
    for (UniqueId id = file; id.getSegments().size() > 1; id = id.removeLastSegment()) {
      selected |= ids.contains(id);
      unmatched.remove(id);
    }
    return selected;
  }

  private void add(List<Path> paths, RunOptions options, Predicate<UniqueId> accepts) {
    try (OpenRun open = OpenRun.withMessagesInErrors(paths, options)) {
      for (Folder suite : Folder.suitesOf(open.run(), parameters.leaves())) {
        Descriptors.add(parent, originId, suite, accepts);
      }
    }
  }

  /**
   * Evaluates the configs anew: a launcher may discover and never run, so nothing was kept open.
   */
  private static RunResult run(
      List<Path> paths, RunOptions options, Progress progress, BooleanSupplier cancelled) {
    try (OpenRun open = new OpenRun(paths, options, progress::publish)) {
      Session run = open.run();
      List<TestCase> tests = run.selected().stream().filter(progress::waitsFor).toList();
      return Cancellation.watch(cancelled, run, () -> run.run(tests, progress));
    }
  }

  private @Nullable TestSource sourceOfProblem() {
    if (wanted.origin() instanceof Origin.Home home) {
      Path config = Folder.CONFIGS.suite(home.folder());
      return (config == null ? new Place(home.folder(), 0) : new Place(config, 1)).source();
    }
    return null;
  }
}
