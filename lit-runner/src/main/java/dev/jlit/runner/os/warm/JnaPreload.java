package dev.jlit.runner.os.warm;

import java.util.concurrent.atomic.AtomicBoolean;

/** Loads JNA on another thread, for a run that must wait for something else anyway. */
public final class JnaPreload extends Thread implements AutoCloseable {
  private static final AtomicBoolean BEGUN = new AtomicBoolean();

  public JnaPreload() {
    super("jlit-jna");
    setDaemon(true);
  }

  /** Whether a start through JNA no longer has to pay for its load. */
  static boolean hasBegun() {
    return BEGUN.get();
  }

  /** Does nothing where JNA is of no use, or no core is spare. */
  public void begin() {
    if (WarmLauncher.SUPPORTED
        && Runtime.getRuntime().availableProcessors() > 1
        && !BEGUN.getAndSet(true)) {
      start();
    }
  }

  @Override
  public void run() {
    JnaLoader.hasLoaded();
  }

  /** Waits for it, since the load keeps a temporary file for a moment. */
  @Override
  public void close() {
    try {
      join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
