package dev.jlit.runner.shell.shim;

import dev.jlit.runner.os.process.TemporaryFolder;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The two named pipes of one {@link ShimCall}. Either the shim has made them, or they are its
 * server's spare pair, which belongs to the shim that has created the file {@code .taken} beside
 * them. Thread-safe.
 *
 * <p>No pipe serves twice. A program that this JVM is starting holds copies of its descriptors for
 * a moment, and the next shim would take those for the answer to its own call.
 */
final class ShimPipes {
  final File requests;
  final File replies;
  private final File taken;
  private final @Nullable TemporaryFolder spares;
  private boolean named = true;

  /** For a spare pair, {@code spares} is where the next one comes from. */
  ShimPipes(String stem, @Nullable TemporaryFolder spares) {
    requests = new File(stem + ".in");
    replies = new File(stem + ".out");
    taken = new File(stem + ".taken");
    this.spares = spares;
  }

  /** The pair needs its names no longer, so those of a spare one go to its successor. */
  synchronized void bothSidesHaveOpened() {
    if (!named) {
      return;
    }
    named = false;
    if (spares != null && spares.renewFifo(requests) && spares.renewFifo(replies)) {
      taken.delete();
    } else {
      delete();
    }
  }

  /** A background shim may outlast its server. Its pipes go with the run's folder. */
  void deleteUnlessTaken() {
    if (!taken.exists()) {
      delete();
    }
  }

  private void delete() {
    requests.delete();
    replies.delete();
  }

  /** Ends each wait to open one of them. */
  synchronized void wakeAndDelete() {
    for (File pipe : List.of(replies, requests)) {
      if (named && pipe.exists()) {
        try {
          RandomAccessFile bothEnds = new RandomAccessFile(pipe, "rw");
          pipe.delete();
          bothEnds.close();
        } catch (IOException alreadyGone) {
          // The other side's failure has removed it.
        }
      }
    }
    named = false;
  }
}
