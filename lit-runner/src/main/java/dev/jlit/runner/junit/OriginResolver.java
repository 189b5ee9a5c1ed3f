package dev.jlit.runner.junit;

import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.support.Message;
import dev.jlit.runner.workflow.Workflow;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.EngineDiscoveryRequest;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.opentest4j.TestAbortedException;

/** Finds the tests of one origin and adds their nodes. Any fault becomes a test that fails. */
final class OriginResolver {
  private final TestDescriptor engine;
  private final Selectors.Wanted wanted;
  private final EngineDiscoveryRequest request;
  private final JUnitSettings settings;
  private final UniqueId originId;
  private final TestDescriptor parent;
  private final @Nullable Class<?> type;
  private final @Nullable JupiterAnnotations marks;
  private final Descriptors descriptors;

  OriginResolver(TestDescriptor engine, Selectors.Wanted wanted, EngineDiscoveryRequest request) {
    this.engine = engine;
    this.wanted = wanted;
    this.request = request;
    settings = new JUnitSettings(request.getConfigurationParameters());
    originId = wanted.origin().id(engine.getUniqueId());
    type = wanted.origin() instanceof Origin.Marked marked ? marked.type() : null;
    marks = type != null && hasJupiter() ? new JupiterAnnotations(type) : null;
    descriptors = new Descriptors(type, marks == null ? Set.of() : marks.tags());
    if (type == null) {
      parent = engine;
    } else {
      // Surefire ignores a failure unless some container above it has a ClassSource.
      String name =
          marks == null ? type.getSimpleName() : marks.displayName().orElse(type.getSimpleName());
      parent = new Descriptors.Container(originId, name, ClassSource.from(type));
      engine.addChild(parent);
    }
  }

  private static boolean hasJupiter() {
    return ReflectionSupport.tryToLoadClass(
            "org.junit.jupiter.api.Tag", OriginResolver.class.getClassLoader())
        .toOptional()
        .isPresent();
  }

  Batch resolve() {
    Batch.Runner runner = (progress, use, cancelled) -> Optional.empty();
    try {
      runner = addTests();
    } catch (TestAbortedException e) {
      standIn(new Outcome.Skipped(String.valueOf(e.getMessage())));
    } catch (Exception | LinkageError | AssertionError e) {
      standIn(new Outcome.Failed(e));
    }
    return new Batch(ownChildrenOf(engine), runner);
  }

  private List<TestDescriptor> ownChildrenOf(TestDescriptor node) {
    List<TestDescriptor> children = new ArrayList<>(node.getChildren());
    children.removeIf(child -> !child.getUniqueId().hasPrefix(originId));
    return children;
  }

  private void standIn(Outcome outcome) {
    ownChildrenOf(parent).forEach(parent::removeChild);
    TestDescriptor standIn = descriptors.standIn(originId, sourceOfHome(), use -> outcome);
    if (!isExcludedByItsTags(
        standIn, new Descriptors(type, Set.of()).standIn(originId, null, use -> outcome))) {
      parent.addChild(standIn);
    }
  }

  /** A suite that the build leaves out by its class's tags may well lack its tools. */
  private boolean isExcludedByItsTags(TestDescriptor tagged, TestDescriptor untagged) {
    return !tagged.getTags().isEmpty()
        && request instanceof LauncherDiscoveryRequest launch
        && launch.getPostDiscoveryFilters().stream()
            .anyMatch(
                filter -> filter.apply(tagged).excluded() && filter.apply(untagged).included());
  }

  private Batch.Runner addTests() throws Exception {
    if (marks != null) {
      marks.requireEnabled(request.getConfigurationParameters());
    }
    RunOptions options = settings.applyTo(wanted.origin().options(settings));
    List<Path> paths = new ArrayList<>(wanted.paths());
    if (!paths.isEmpty()) {
      add(paths, options, id -> true);
    }
    if (!wanted.ids().isEmpty()) {
      addById(options);
      paths.addAll(wanted.origin().paths());
    }
    if (ownChildrenOf(parent).isEmpty()) {
      parent.addChild(
          descriptors.standIn(originId, sourceOfHome(), use -> ofNoTest(paths, options, use)));
    }
    return (progress, use, cancelled) -> {
      // The configs are evaluated anew: a launcher may discover and never run.
      try (JUnitRun open = open(paths, options, BuildLog::say)) {
        open.tell(use);
        open.validate();
        RunResult result =
            run(open.workflow(), progress, new Outcomes(this::rerun, open::changeOf), cancelled);
        open.requireNoUntoldFault(result);
        return result.whyIncomplete();
      }
    };
  }

  private Outcome ofNoTest(List<Path> paths, RunOptions options, SettingUse use) {
    try (JUnitRun open = open(paths, options, message -> {})) {
      open.tell(use);
      return new Outcome.Skipped("none of these lit tests is selected");
    } catch (JlitException e) {
      return new Outcome.Failed(e);
    }
  }

  private void addById(RunOptions options) {
    Set<UniqueId> ids = new LinkedHashSet<>();
    for (UniqueId id : wanted.ids()) {
      // A RUN line needs its whole file, and a problem that is now solved stood for everything.
      String kind = id.getLastSegment().getType();
      boolean widens =
          kind.equals(Descriptors.ForLine.SEGMENT) || kind.equals(Descriptors.StandIn.SEGMENT);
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
    try (JUnitRun open = open(paths, options, message -> {})) {
      for (Folder suite : Folder.suitesOf(open.workflow().session(), settings.leaves(), "")) {
        descriptors.add(parent, originId, suite, accepts);
      }
    }
  }

  private static RunResult run(
      Workflow run, EngineReporter progress, Outcomes outcomes, BooleanSupplier cancelled) {
    List<TestCase> tests = run.selected().stream().filter(progress::waitsFor).toList();
    return CancellationToken.watch(cancelled, run, () -> run.run(tests, progress.events(outcomes)));
  }

  private JUnitRun open(List<Path> paths, RunOptions options, Consumer<Message> messages) {
    String owner = type == null ? null : type.getName();
    String name = owner == null ? Integer.toHexString(originId.hashCode()) : owner;
    return new JUnitRun(name, owner, paths, options, settings, messages);
  }

  private Optional<String> rerun(TestFile file) {
    BuildProject build = BuildProject.in(settings.folder());
    return build == null || type == null
        ? Optional.empty()
        : Optional.of(build.rerun(type.getName(), file.method(), settings));
  }

  private @Nullable TestSource sourceOfHome() {
    if (wanted.origin() instanceof Origin.Home home) {
      Path config = Folder.CONFIGS.suite(home.folder());
      return (config == null ? new SourceLocation(home.folder(), 0) : new SourceLocation(config, 1))
          .source();
    }
    return null;
  }
}
