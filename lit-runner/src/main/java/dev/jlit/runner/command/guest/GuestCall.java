package dev.jlit.runner.command.guest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import org.jspecify.annotations.Nullable;

/**
 * One call of a user's command, on a thread that can be left behind, so that a timeout holds even
 * for code that ignores interrupts. {@code System.in}, {@code out} and {@code err} are the call's
 * streams on that thread and on those that it starts.
 */
public final class GuestCall {
  private static final InheritableThreadLocal<GuestCall> OF_THREAD = new InheritableThreadLocal<>();
  private static final Set<GuestCall> RUNNING = ConcurrentHashMap.newKeySet();

  private static final ThreadGroup THREADS =
      new ThreadGroup("jlit-commands") {
        @Override
        public void uncaughtException(Thread thread, Throwable thrown) {
          if (!(thrown instanceof CallEnded)) {
            super.uncaughtException(thread, thrown);
          }
        }
      };
  private static final String THREAD_PREFIX = "jlit-command-";

  /** How long the code gets to clean up when its test is cancelled. */
  private static final int GRACE_MILLIS = 1000;

  private final String name;
  private final StreamRelay relay = new StreamRelay();
  private final CompletableFuture<Integer> status = new CompletableFuture<>();
  private final InputStream stdin;
  private final PrintStream stdout;
  private final PrintStream stderr;

  /** Whether what its threads print from now on can only be the rest of this call. */
  private volatile boolean isolated;

  /** The streams belong to the thread that calls {@link #run}. */
  public GuestCall(String name, InputStream stdin, OutputStream stdout, OutputStream stderr) {
    this.name = name;
    this.stdin = relay.from(stdin);
    this.stdout = new PrintStream(relay.to(stdout), false, UTF_8);
    this.stderr = new PrintStream(relay.to(stderr), false, UTF_8);
  }

  public InputStream stdin() {
    return stdin;
  }

  public PrintStream stdout() {
    return stdout;
  }

  public PrintStream stderr() {
    return stderr;
  }

  /**
   * Runs the code, and gives its exit status.
   *
   * @throws ExecutionException with what the code threw
   * @throws IOException if one of the streams failed
   */
  public int run(Callable<Integer> code)
      throws ExecutionException, IOException, InterruptedException {
    StandardStreams.route();
    Thread thread = new Thread(THREADS, () -> host(code), THREAD_PREFIX + name);
    thread.setDaemon(true);
    RUNNING.add(this);
    try {
      thread.start();
      relay.serve();
      return status.get();
    } catch (IOException | InterruptedException e) {
      isolated = true;
      relay.abandon();
      thread.interrupt();
      thread.join(GRACE_MILLIS);
      throw e;
    } finally {
      RUNNING.remove(this);
    }
  }

  private void host(Callable<Integer> code) {
    OF_THREAD.set(this);
    try {
      status.complete(code.call());
    } catch (Throwable e) {
      status.completeExceptionally(e);
    }
    relay.end();
  }

  /** Ends the call without a verdict. The words follow the command's name. */
  void refuse(String what) {
    status.completeExceptionally(new NotAProcessException("'" + name + "' " + what));
    relay.end();
  }

  /** Whether a call has started the thread, directly or not. */
  static boolean started(Thread thread) {
    return THREADS.parentOf(thread.getThreadGroup());
  }

  /** How a message names the command that runs on the thread. */
  static String describe(Thread thread) {
    return thread.getName().startsWith(THREAD_PREFIX)
        ? "'" + thread.getName().substring(THREAD_PREFIX.length()) + "'"
        : "a Java command";
  }

  /** The call that started this thread, if one did. */
  static @Nullable GuestCall ofThisThread() {
    return OF_THREAD.get();
  }

  /**
   * The call whose streams this thread uses now. A thread that serves many calls has none, and
   * those that it may be working for are refused: lost output could let a CHECK-NOT pass.
   */
  static @Nullable GuestCall usingStreams() {
    GuestCall origin = OF_THREAD.get();
    boolean pooled = ForkJoinTask.getPool() == ForkJoinPool.commonPool();
    if (!pooled && (origin == null || origin.isolated || !origin.status.isDone())) {
      return origin;
    }
    for (GuestCall call : RUNNING) {
      if (!call.isolated && (pooled || (origin != null && origin.name.equals(call.name)))) {
        call.refuse(
            "used a standard stream on the thread "
                + Thread.currentThread().getName()
                + ", which calls share; hand that thread the call's own streams");
      }
    }
    return null;
  }
}
