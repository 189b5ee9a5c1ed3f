package dev.jlit.runner.os.warm;

/** Loads JNA on another thread, for a run that must wait for something else anyway. */
public final class JnaPreload extends Thread implements AutoCloseable {
  private static volatile boolean begun;

  public JnaPreload() {
    super("jlit-jna");
    setDaemon(true);
  }

  /** Whether a start through JNA no longer has to pay for its load. */
  static boolean hasBegun() {
    return begun;
  }

  /** Does nothing where JNA is of no use, or no core is spare. */
  public void begin() {
    if (WarmLauncher.SUPPORTED && !begun && Runtime.getRuntime().availableProcessors() > 1) {
      begun = true;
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
