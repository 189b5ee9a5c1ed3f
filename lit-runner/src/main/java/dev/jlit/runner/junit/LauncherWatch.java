package dev.jlit.runner.junit;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.junit.platform.commons.annotation.Testable;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.IterationSelector;
import org.junit.platform.engine.discovery.UniqueIdSelector;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.LauncherDiscoveryListener;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/**
 * Follows JUnit's launcher, which loads it as a service, so that dynamic tests learn their
 * configuration parameters and what was selected. It fails a build whose filter or param no suite
 * used.
 */
public final class LauncherWatch implements LauncherSessionListener {
  /**
   * What the last request selected below the level of methods.
   *
   * @param divided the nodes of which only some descendants were named
   */
  private record Selected(Set<UniqueId> divided, boolean iterations) {}

  /** An IDE discovers in one session, and executes in the next. */
  private static final ThreadLocal<Selected> SELECTED =
      ThreadLocal.withInitial(() -> new Selected(Set.of(), false));

  private final Map<LauncherSession, SettingUse> sessions = new ConcurrentHashMap<>();

  /** For the service loader. */
  public LauncherWatch() {}

  @Override
  public void launcherSessionOpened(LauncherSession session) {
    SettingUse use = new SettingUse(false);
    sessions.put(session, use);
    session.getLauncher().registerLauncherDiscoveryListeners(new Requests());
    session.getLauncher().registerTestExecutionListeners(new Executions(use));
  }

  @Override
  public void launcherSessionClosed(LauncherSession session) {
    SettingUse use = sessions.remove(session);
    if (use != null) {
      use.check();
    }
  }

  private static final class Requests implements LauncherDiscoveryListener {
    @Override
    public void launcherDiscoveryStarted(LauncherDiscoveryRequest request) {
      Set<UniqueId> divided = new HashSet<>();
      for (UniqueIdSelector selector : request.getSelectorsByType(UniqueIdSelector.class)) {
        for (UniqueId id = selector.getUniqueId(); id.getSegments().size() > 1; ) {
          id = id.removeLastSegment();
          divided.add(id);
        }
      }
      SELECTED.set(
          new Selected(divided, !request.getSelectorsByType(IterationSelector.class).isEmpty()));
    }
  }

  private static final class Executions implements TestExecutionListener {
    private final SettingUse use;
    private final Map<UniqueId, LauncherContext> open = new ConcurrentHashMap<>();
    private volatile JUnitSettings settings = new JUnitSettings();
    private volatile Selected selected = SELECTED.get();

    Executions(SettingUse use) {
      this.use = use;
    }

    @Override
    public void testPlanExecutionStarted(TestPlan plan) {
      settings = new JUnitSettings(plan.getConfigurationParameters());
      selected = SELECTED.get();
    }

    @Override
    public void executionStarted(TestIdentifier node) {
      UniqueId id = node.getUniqueIdObject();
      MethodSource method = node.getSource().orElse(null) instanceof MethodSource is ? is : null;
      if (node.isContainer() && methodAround(id) != null) {
        returnToMethodAround(id);
      } else if (node.isContainer()
          && (method != null || id.equals(UniqueId.forEngine(LitEngine.ID)))) {
        boolean partial = selected.iterations() || selected.divided().contains(id);
        LauncherContext context =
            new LauncherContext(
                settings, use, method, method == null ? "" : nameOf(id, method), partial);
        open.put(id, context);
        context.enter();
      } else {
        LauncherContext.leave();
      }
    }

    /** The id names the classes that run it, while its source names an inherited one's base. */
    private static String nameOf(UniqueId id, MethodSource method) {
      String type = method.getClassName();
      StringBuilder invocations = new StringBuilder();
      for (UniqueId.Segment segment : id.getSegments()) {
        switch (segment.getType()) {
          case "class", "class-template" -> type = segment.getValue();
          case "nested-class", "nested-class-template" -> type += "$" + segment.getValue();
          case "class-template-invocation" ->
              invocations.append(segment.getValue().replace('#', '@'));
          default -> {}
        }
      }
      return type + "." + method.getMethodName() + overloadOf(id, method) + invocations;
    }

    private static String overloadOf(UniqueId id, MethodSource method) {
      boolean overloaded =
          List.of("test-factory", "test-template").contains(id.getLastSegment().getType())
              && ReflectionSupport.findMethods(
                          method.getJavaClass(),
                          each ->
                              each.getName().equals(method.getMethodName())
                                  && AnnotationSupport.isAnnotated(each, Testable.class),
                          HierarchyTraversalMode.TOP_DOWN)
                      .size()
                  > 1;
      return overloaded
          ? "-" + Integer.toHexString(method.getMethodParameterTypes().hashCode())
          : "";
    }

    @Override
    public void executionFinished(TestIdentifier node, TestExecutionResult result) {
      LauncherContext context = open.remove(node.getUniqueIdObject());
      returnToMethodAround(node.getUniqueIdObject());
      if (context != null) {
        context.end();
      }
    }

    /** A factory's stream is lazy, so it may ask for more tests after any of its nodes. */
    private void returnToMethodAround(UniqueId id) {
      LauncherContext around = methodAround(id);
      if (around == null) {
        LauncherContext.leave();
      } else {
        around.enter();
      }
    }

    private @Nullable LauncherContext methodAround(UniqueId id) {
      for (UniqueId outer = id; outer.getSegments().size() > 1; ) {
        outer = outer.removeLastSegment();
        LauncherContext context = open.get(outer);
        if (context != null && context.method != null) {
          return context;
        }
      }
      return null;
    }
  }
}
