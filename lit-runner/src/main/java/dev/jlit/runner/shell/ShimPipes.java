package dev.jlit.runner.shell;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.List;

/**
 * The two named pipes of a {@link ShimCall}. Either the shim has made them, or they are its desk's
 * spare pair, which belongs to the shim that has created the file {@code .taken} beside them.
 * Thread-safe.
 */
final class ShimPipes {
  final File requests;
  final File replies;
  private final File taken;
  private boolean spare;
  private int openSides = 2;

  ShimPipes(String stem) {
    requests = new File(stem + ".in");
    replies = new File(stem + ".out");
    taken = new File(stem + ".taken");
  }

  /** Marks the pair as a spare one that a shim has just taken. */
  synchronized ShimPipes lend() {
    spare = true;
    openSides = 2;
    return this;
  }

  /** A shim's own pair needs its names no longer. */
  synchronized void bothSidesHaveOpened() {
    if (!spare) {
      delete();
    }
  }

  /** Only after a call that both sides have ended in order may the next shim have the pair. */
  synchronized void oneSideHasClosed() {
    if (--openSides == 0 && spare) {
      taken.delete();
    }
  }

  /** A background shim may outlast its desk. Its pipes go with the run's folder. */
  synchronized void deleteUnlessLent() {
    if (!taken.exists()) {
      delete();
    }
  }

  private void delete() {
    requests.delete();
    replies.delete();
  }

  /** Ends each wait to open one of them. */
  void wakeAndDelete() {
    for (File pipe : List.of(replies, requests)) {
      if (pipe.exists()) {
        try {
          RandomAccessFile bothEnds = new RandomAccessFile(pipe, "rw");
          pipe.delete();
          bothEnds.close();
        } catch (IOException alreadyGone) {
          // The other side's failure has removed it.
        }
      }
    }
  }
}
