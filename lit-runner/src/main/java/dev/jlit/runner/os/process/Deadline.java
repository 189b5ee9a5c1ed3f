package dev.jlit.runner.os.process;

import java.util.Timer;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;

/** Acts when a time limit runs out, unless it is closed first. */
public final class Deadline implements AutoCloseable {
  /** Shares one thread among a run's deadlines, and starts it only if there is one. */
  public static final class Clock implements AutoCloseable {
    private @Nullable Timer timer;

    /** With 0 seconds, the deadline never comes. */
    public Deadline after(int seconds, Runnable action) {
      Deadline deadline = new Deadline(this, seconds, action);
      deadline.resume();
      return deadline;
    }

    private synchronized void schedule(TimerTask task, long nanos) {
      if (timer == null) {
        timer = new Timer("jlit-deadlines", true);
      }
      timer.schedule(task, Math.max(0, nanos / 1_000_000));
    }

    @Override
    public synchronized void close() {
      if (timer != null) {
        timer.cancel();
      }
    }
  }

  private final Clock clock;

  /** Null while the time does not run. */
  private @Nullable TimerTask task;

  private long nanosLeft;
  private long runningSince;

  /** Dropped on closing, since the timer keeps a cancelled task until its time comes. */
  private @Nullable Runnable action;

  private boolean expired;

  private final int seconds;

  private Deadline(Clock clock, int seconds, Runnable action) {
    this.clock = clock;
    nanosLeft = seconds * 1_000_000_000L;
    this.seconds = seconds;
    this.action = action;
  }

  /** Stops the time until {@link #resume}. */
  public synchronized void pause() {
    if (task != null) {
      task.cancel();
      task = null;
      nanosLeft -= System.nanoTime() - runningSince;
    }
  }

  /** Does work of jlit's own, for which the test is not charged. */
  public void excuse(Runnable work) {
    boolean wasRunning;
    synchronized (this) {
      wasRunning = task != null;
      pause();
    }
    try {
      work.run();
    } finally {
      if (wasRunning) {
        resume();
      }
    }
  }

  /** Lets the time that is left run. */
  public synchronized void resume() {
    if (seconds == 0 || task != null || action == null) {
      return;
    }
    task =
        new TimerTask() {
          @Override
          public void run() {
            expire();
          }
        };
    runningSince = System.nanoTime();
    clock.schedule(task, nanosLeft);
  }

  private synchronized void expire() {
    if (action != null) {
      expired = true;
      action.run();
    }
  }

  /** The note of a test that ran out of time. */
  public String describe() {
    return "Reached timeout of " + seconds + " seconds";
  }

  public synchronized boolean hasExpired() {
    return expired;
  }

  /** Once this returns, the action has either finished or will never run. */
  @Override
  public synchronized void close() {
    action = null;
    pause();
  }
}
