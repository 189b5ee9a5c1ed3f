package dev.jlit.runner.command.guest;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Lets any thread use streams that belong to one thread, which {@link #serve}s them. Writes and
 * reads keep their order. After the {@link #end}, output is dropped and input is empty.
 */
final class StreamRelay {
  private static final int MAX_ERRANDS = 256;

  @FunctionalInterface
  private interface Errand {
    void run() throws IOException;
  }

  private final Deque<Errand> tasks = new ArrayDeque<>();
  private boolean ended;
  private boolean abandoned;

  /** Runs the tasks until the end, and those that were handed in before it. */
  void serve() throws IOException, InterruptedException {
    for (Errand task = next(); task != null; task = next()) {
      task.run();
    }
  }

  synchronized void end() {
    ended = true;
    notifyAll();
  }

  /** Ends it so that further use throws, which stops code that prints for ever. */
  synchronized void abandon() {
    abandoned = true;
    end();
  }

  OutputStream to(OutputStream target) {
    return new OutputStream() {
      @Override
      public void write(int b) throws IOException {
        handIn(() -> target.write(b));
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        byte[] copy = Arrays.copyOfRange(bytes, offset, offset + length);
        handIn(() -> target.write(copy));
      }
    };
  }

  InputStream from(InputStream source) {
    return new BufferedInputStream(
        new InputStream() {
          @Override
          public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
          }

          @Override
          public int read(byte[] bytes, int offset, int length) throws IOException {
            Reading reading = new Reading();
            handIn(() -> reading.complete(source.read(bytes, offset, length)));
            return reading.await();
          }
        });
  }

  private synchronized @Nullable Errand next() throws InterruptedException {
    while (tasks.isEmpty() && !ended) {
      wait();
    }
    notifyAll();
    return tasks.poll();
  }

  /** Like a write to a real stream, this ignores an interrupt: PrintStream would lose the bytes. */
  private synchronized void handIn(Errand task) {
    boolean interrupted = false;
    while (tasks.size() >= MAX_ERRANDS && !ended) {
      try {
        wait();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (abandoned) {
      throw new CallEnded();
    }
    if (!ended) {
      tasks.add(task);
      notifyAll();
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private final class Reading {
    private @Nullable Integer count;

    void complete(int read) {
      synchronized (StreamRelay.this) {
        count = read;
        StreamRelay.this.notifyAll();
      }
    }

    int await() throws InterruptedIOException {
      synchronized (StreamRelay.this) {
        try {
          while (count == null && !ended) {
            StreamRelay.this.wait();
          }
        } catch (InterruptedException e) {
          Thread.currentThread().interrupt();
          throw new InterruptedIOException("interrupted");
        }
        return count == null ? -1 : count;
      }
    }
  }
}
