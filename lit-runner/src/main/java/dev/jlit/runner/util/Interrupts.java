package dev.jlit.runner.util;

import java.io.InterruptedIOException;

/** Lets an interrupt end long I/O that it would not otherwise reach. */
public final class Interrupts {
  private Interrupts() {}

  public static void stopIfInterrupted() throws InterruptedIOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("interrupted");
    }
  }
}
