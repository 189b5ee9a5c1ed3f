package dev.jlit.runner.junit;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.support.descriptor.MethodSource;

/**
 * What JUnit's launcher knows about the method or the engine that runs on this thread, and tells
 * neither of them. {@link LauncherWatch} provides it.
 */
final class LauncherContext {
  private static final ThreadLocal<LauncherContext> CURRENT = new ThreadLocal<>();

  final JUnitSettings settings;
  final SettingUse use;
  final @Nullable MethodSource method;

  /** Whether only some of the method's tests were selected, as when an IDE reruns one. */
  final boolean partial;

  /** Such as {@code @2} in the second invocation of a parameterized class; otherwise empty. */
  private final String invocation;

  private final AtomicInteger runs = new AtomicInteger();
  private final List<Runnable> endActions = new CopyOnWriteArrayList<>();

  LauncherContext(
      JUnitSettings settings,
      SettingUse use,
      @Nullable MethodSource method,
      String invocation,
      boolean partial) {
    this.settings = settings;
    this.use = use;
    this.method = method;
    this.invocation = invocation;
    this.partial = partial;
  }

  /** Without a launcher, as under EngineTestKit, each run stands alone. */
  static LauncherContext current() {
    LauncherContext known = CURRENT.get();
    return known != null
        ? known
        : new LauncherContext(new JUnitSettings(), new SettingUse(true), null, "", false);
  }

  void enter() {
    CURRENT.set(this);
  }

  static void leave() {
    CURRENT.remove();
  }

  /**
   * Sets a run apart from the class's others, in the same way each time: its method, and counts.
   */
  String labelOfNextRun() {
    int number = runs.incrementAndGet();
    return method == null
        ? ""
        : method.getMethodName() + invocation + (number > 1 ? "-" + number : "");
  }

  void atEnd(Runnable action) {
    endActions.add(action);
  }

  void end() {
    endActions.forEach(Runnable::run);
  }
}
