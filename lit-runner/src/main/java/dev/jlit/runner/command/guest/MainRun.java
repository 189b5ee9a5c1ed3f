package dev.jlit.runner.command.guest;

import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * One run of a main method, with the life of a JVM: it ends at an exit, or with its last thread
 * that is no daemon, and its shutdown hooks run first.
 */
final class MainRun {
  /** How long the thread that exits gets to unwind, so that it cannot disturb the next command. */
  private static final int UNWIND_MILLIS = 1000;

  // A method reference such as System::exit has only a hidden frame.
  private static final StackWalker WALKER =
      StackWalker.getInstance(
          Set.of(StackWalker.Option.RETAIN_CLASS_REFERENCE, StackWalker.Option.SHOW_HIDDEN_FRAMES));

  final Map<String, String> environment;
  final List<Thread> hooks = new CopyOnWriteArrayList<>();
  volatile InputStream in;
  volatile PrintStream out;
  volatile PrintStream err;

  private final MainClass main;
  private final GuestCall call;
  private final AtomicBoolean exiting = new AtomicBoolean();
  private final CompletableFuture<Integer> status = new CompletableFuture<>();

  MainRun(MainClass main, GuestCall call, Map<String, String> environment) {
    this.main = main;
    this.call = call;
    this.environment = environment;
    in = call.stdin();
    out = call.stdout();
    err = call.stderr();
  }

  /** The run whose classes have called this. */
  static @Nullable MainRun onTheStack() {
    return WALKER
        .walk(
            frames ->
                frames
                    .map(frame -> frame.getDeclaringClass().getClassLoader())
                    .filter(FreshClasses.class::isInstance)
                    .findFirst())
        .map(loader -> ((FreshClasses) loader).run())
        .orElse(null);
  }

  GuestCall call() {
    return call;
  }

  int execute(List<String> args) throws Exception {
    call.isolate();
    ThreadGroup group = new ThreadGroup("main");
    ClassLoader classes = new FreshClasses(main, this);
    Thread thread = new Thread(group, () -> live(classes, args), "main");
    thread.setDaemon(false); // The threads that it starts inherit this.
    thread.setContextClassLoader(classes);
    thread.start();
    try {
      return status.get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof Exception thrown ? thrown : e;
    } finally {
      call.mute();
      group.interrupt();
      thread.join(UNWIND_MILLIS);
    }
  }

  private void live(ClassLoader classes, List<String> args) {
    try {
      invokeMain(classes, args);
      for (Thread other = otherThread(); other != null; other = otherThread()) {
        other.join();
      }
      shutDown();
      status.complete(0);
    } catch (Throwable e) {
      Throwable thrown = e instanceof InvocationTargetException ? e.getCause() : e;
      shutDown();
      status.completeExceptionally(Objects.requireNonNullElse(thrown, e));
    }
  }

  private void invokeMain(ClassLoader classes, List<String> args)
      throws ReflectiveOperationException {
    Class<?> type = Class.forName(main.name(), true, classes);
    Method method = MainClass.mainOf(type);
    method.setAccessible(true);
    Object instance = null;
    if (!Modifier.isStatic(method.getModifiers())) {
      Constructor<?> constructor = type.getDeclaredConstructor();
      constructor.setAccessible(true);
      instance = constructor.newInstance();
    }
    Object[] parameters = {args.toArray(new String[0])};
    method.invoke(instance, Arrays.copyOf(parameters, method.getParameterCount()));
  }

  private static @Nullable Thread otherThread() {
    Thread[] threads = new Thread[2 * Thread.activeCount() + 1];
    for (int i = Thread.enumerate(threads) - 1; i >= 0; i--) {
      if (!threads[i].isDaemon() && threads[i] != Thread.currentThread()) {
        return threads[i];
      }
    }
    return null;
  }

  /** Ends the run with the low byte of the status, as the system would. Throw what it returns. */
  Error exit(int code, boolean withHooks) {
    if (withHooks) {
      shutDown();
    }
    call.mute();
    status.complete(code & 0xff);
    return new CallEnded();
  }

  /** Ends the run without a verdict. Throw what it returns. */
  Error refuse(String what) {
    call.refuse(what);
    return exit(1, false);
  }

  /** Runs the hooks. A thread that comes second waits for the end, which the first decides. */
  private void shutDown() {
    if (exiting.getAndSet(true)) {
      status.exceptionally(thrown -> 1).join();
      return;
    }
    hooks.forEach(Thread::start);
    try {
      for (Thread hook : hooks) {
        hook.join();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
