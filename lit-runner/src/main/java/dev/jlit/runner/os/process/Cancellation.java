package dev.jlit.runner.os.process;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A request to stop, and those who wait for one. Thread-safe. */
public final class Cancellation {
  private final List<Runnable> actions = new ArrayList<>();
  private volatile @Nullable String cause;

  /** Runs the actions in their order, also when it is called again. The first cause is kept. */
  public void cancel(String why) {
    List<Runnable> due;
    synchronized (this) {
      cause = cause == null ? why : cause;
      due = List.copyOf(actions);
    }
    for (Runnable action : due) {
      action.run();
    }
  }

  public boolean isCancelled() {
    return cause != null;
  }

  /** Throws unless it is cancelled. */
  public String cause() {
    return Objects.requireNonNull(cause);
  }

  /** Adds an action. If the request has come already, it runs at once. */
  public void onCancel(Runnable action) {
    synchronized (this) {
      actions.add(action);
      if (cause == null) {
        return;
      }
    }
    action.run();
  }

  /** Cancels the other whenever this is cancelled, but not the reverse. */
  public void forwardTo(Cancellation other) {
    onCancel(() -> other.cancel(cause()));
  }

  /** Lets a request interrupt this thread until the result is closed, and never later. */
  public Interruptible interruptThisThread() {
    Interruptible thread = new Interruptible();
    synchronized (this) {
      actions.add(thread);
    }
    return thread;
  }

  /** A thread that a request interrupts. */
  public final class Interruptible implements Runnable, AutoCloseable {
    private final Thread thread = Thread.currentThread();

    private Interruptible() {}

    @Override
    public void run() {
      synchronized (Cancellation.this) {
        if (actions.contains(this)) {
          thread.interrupt();
        }
      }
    }

    @Override
    public void close() {
      synchronized (Cancellation.this) {
        actions.remove(this);
        if (isCancelled()) {
          Thread.interrupted(); // The interrupt was for this work, not for the thread's next.
        }
      }
    }
  }
}
