package dev.jlit.runner.process;

import java.util.Timer;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;

/** Acts when a time limit runs out, unless it is closed first. */
public final class Deadline implements AutoCloseable {
  /** Shares one thread among a run's deadlines, and starts it only if there is one. */
  public static final class Clock implements AutoCloseable {
    private @Nullable Timer timer;

    /** With 0 seconds, the deadline never comes. */
    public synchronized Deadline after(int seconds, Runnable action) {
      Deadline deadline = new Deadline(seconds, action);
      if (seconds > 0) {
        if (timer == null) {
          timer = new Timer("jlit-deadlines", true);
        }
        timer.schedule(deadline.task, seconds * 1000L);
      }
      return deadline;
    }

    @Override
    public synchronized void close() {
      if (timer != null) {
        timer.cancel();
      }
    }
  }

  private final TimerTask task =
      new TimerTask() {
        @Override
        public void run() {
          expire();
        }
      };

  /** Dropped on closing, since the timer keeps a cancelled task until its time comes. */
  private @Nullable Runnable action;

  private boolean expired;

  private final int seconds;

  private Deadline(int seconds, Runnable action) {
    this.seconds = seconds;
    this.action = action;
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
    task.cancel();
  }
}
