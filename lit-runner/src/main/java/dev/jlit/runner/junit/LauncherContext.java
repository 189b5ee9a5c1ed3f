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
  /** Inherited, since a timeout may move the method to a new thread. */
  private static final ThreadLocal<LauncherContext> CURRENT = new InheritableThreadLocal<>();

  final JUnitSettings settings;
  final SettingUse use;
  final @Nullable MethodSource method;

  /** Whether only some of the method's tests were selected, as when an IDE reruns one. */
  final boolean partial;

  /** Sets the method apart from all others of the build, in the same way each time. */
  private final String name;

  private volatile boolean ended;
  private final AtomicInteger runs = new AtomicInteger();
  private final List<Runnable> endActions = new CopyOnWriteArrayList<>();

  LauncherContext(
      JUnitSettings settings,
      SettingUse use,
      @Nullable MethodSource method,
      String name,
      boolean partial) {
    this.settings = settings;
    this.use = use;
    this.method = method;
    this.name = name;
    this.partial = partial;
  }

  /** Without a launcher, as under EngineTestKit, each run stands alone. */
  static LauncherContext current() {
    LauncherContext known = CURRENT.get();
    return known != null && !known.ended
        ? known
        : new LauncherContext(new JUnitSettings(), new SettingUse(true), null, "", false);
  }

  void enter() {
    CURRENT.set(this);
  }

  static void leave() {
    CURRENT.remove();
  }

  /** The method's name, with a count from its second run on. */
  String nameOfNextRun() {
    int number = runs.incrementAndGet();
    return method == null ? "tests" : name + (number > 1 ? "-" + number : "");
  }

  void atEnd(Runnable action) {
    endActions.add(action);
  }

  void end() {
    ended = true;
    endActions.forEach(Runnable::run);
  }
}
