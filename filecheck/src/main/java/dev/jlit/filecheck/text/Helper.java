package dev.jlit.filecheck.text;

import java.io.IOException;
import java.io.InterruptedIOException;

/** A thread that only speeds reading up: what it does not take on, the reading thread does. */
abstract class Helper extends Thread {
  Helper() {
    super("filecheck-input");
    setDaemon(true);
  }

  /** The error for an interrupted wait, which leaves the thread interrupted. */
  static InterruptedIOException interruption() {
    Thread.currentThread().interrupt();
    return new InterruptedIOException("interrupted");
  }

  abstract void help() throws IOException;

  /** Starts it, if the system has a thread to spare. */
  final void offer() {
    try {
      start();
    } catch (OutOfMemoryError noThread) {
      // Then there is nothing to await.
    }
  }

  final void await() throws InterruptedIOException {
    try {
      join();
    } catch (InterruptedException e) {
      throw interruption();
    }
  }

  @Override
  public final void run() {
    try {
      help();
    } catch (IOException e) {
      // The reading thread finds the work undone, and meets any lasting fault itself.
    }
  }
}
