package dev.jlit.runner.cli;

import dev.jlit.runner.os.process.Cancellation;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Makes SIGINT, SIGTERM and SIGHUP end a run in order. The JVM runs shutdown hooks on each, and
 * then exits with 128 plus the signal's number; the hook holds it until the reports are written.
 */
final class Signals implements AutoCloseable {
  static final String CAUSE = "interrupted by a signal";

  private static final int GRACE_SECONDS = 30;

  private final CountDownLatch closed = new CountDownLatch(1);
  private final Thread hook;

  /** Until this is closed, a signal cancels the run and waits for the closing. */
  Signals(Cancellation run) {
    this(() -> run.cancel(CAUSE));
  }

  /** Until this is closed, a signal calls {@code stop} and waits for the closing. */
  Signals(Runnable stop) {
    hook = new Thread(() -> stopAndWait(stop), "jlit-signal");
    Runtime.getRuntime().addShutdownHook(hook);
  }

  private void stopAndWait(Runnable stop) {
    stop.run();
    try {
      if (!closed.await(GRACE_SECONDS, TimeUnit.SECONDS)) {
        System.err.println("jlit: error: the run did not stop; its reports are not written");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    closed.countDown();
    if (!isShuttingDown()) {
      Runtime.getRuntime().removeShutdownHook(hook);
    }
  }

  /** Ends the process, unless a signal is already doing so with its own status. */
  static void exit(int status) {
    if (!isShuttingDown()) {
      System.exit(status);
    }
  }

  static boolean isShuttingDown() {
    try {
      Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
      return false;
    } catch (IllegalStateException e) {
      return true;
    }
  }
}
