package dev.jlit.runner.shell.common;

import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A task that starts at once on a pooled thread. A test under bash has two or more, and a new
 * thread for each would cost as much as the check that it serves. Thread-safe.
 */
public final class BackgroundTask {
  private static final long IDLE_SECONDS = 1;

  private static final Executor THREADS =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          IDLE_SECONDS,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          BackgroundTask::newThread);

  private @Nullable Thread thread;
  private boolean interrupted;
  private boolean done;

  private BackgroundTask() {}

  public static BackgroundTask start(Runnable job) {
    BackgroundTask task = new BackgroundTask();
    THREADS.execute(() -> task.run(job));
    return task;
  }

  /** Reaches this job even before it has begun, and never a later one. */
  public synchronized void interrupt() {
    interrupted = true;
    if (thread != null) {
      thread.interrupt();
    }
  }

  public synchronized boolean isDone() {
    return done;
  }

  /** The wait is short, so an interrupt of the caller is kept for later. */
  public synchronized void await() {
    boolean kept = false;
    while (!done) {
      try {
        wait();
      } catch (InterruptedException e) {
        kept = true;
      }
    }
    if (kept) {
      Thread.currentThread().interrupt();
    }
  }

  private void run(Runnable job) {
    synchronized (this) {
      thread = Thread.currentThread();
      if (interrupted) {
        thread.interrupt();
      }
    }
    try {
      job.run();
    } finally {
      synchronized (this) {
        thread = null; // The pool clears the interrupt.
        done = true;
        notifyAll();
      }
    }
  }

  private static Thread newThread(Runnable work) {
    Thread thread = new Thread(work, "jlit-shim");
    thread.setDaemon(true);
    return thread;
  }
}
