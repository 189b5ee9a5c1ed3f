package dev.jlit.runner.os.process;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Runs the processes of one pipeline and moves their bytes, all on the calling thread.
 *
 * <p>Java cannot select on a process's pipes, so the pump polls them. Between polls it waits for a
 * process to exit, so that a command with little output is finished without delay. It works while
 * {@link #finish} waits, and while an in-process command waits at a {@link Pipe}.
 */
public final class Pump implements AutoCloseable {
  /** How much may pile up in a pipe, or be discarded from it, before the pipeline is stopped. */
  public static final long UNREAD_LIMIT_BYTES = 2L << 30;

  static final int BUFFER_BYTES = 64 * 1024;

  private static final int SMALL_BUFFER_BYTES = 4096;

  /** So much in one look means that a pipe may be full. On Linux they hold 64 KiB. */
  private static final int BULK_BYTES = Programs.LINUX ? 24 << 10 : 4096;

  private static final long MILLISECOND = 1_000_000;
  private static final long BULK_LASTS_NANOS = 2 * MILLISECOND;
  private static final long BULK_PAUSE_NANOS = 20_000;
  private static final long MIN_PAUSE_MILLIS = 2;

  /** A held tool is a large one, and most of its commands end within this. */
  private static final long WARM_PAUSE_MILLIS = 6;

  private static final long MAX_PAUSE_MILLIS = 10;

  private final ProcessScope scope;
  private final long unreadLimit;
  private final List<Child> children = new ArrayList<>();
  private final List<Pipe> pipes = new ArrayList<>();
  private final List<StartRequest> requests = new ArrayList<>();
  private byte[] buffer = new byte[0];
  private long lastOutput = System.nanoTime();
  private long lastBulk = lastOutput - BULK_LASTS_NANOS;
  private @Nullable String overflow;

  public Pump(ProcessScope scope) {
    this(scope, UNREAD_LIMIT_BYTES);
  }

  Pump(ProcessScope scope, long unreadLimit) {
    this.scope = scope;
    this.unreadLimit = unreadLimit;
  }

  public Pipe newPipe() {
    Pipe pipe = new Pipe(this, unreadLimit, new Spool(scope));
    pipes.add(pipe);
    return pipe;
  }

  /** Runs a process with empty input to its end, and returns its status. */
  public int runAlone(Launch launch, OutputStream stdout, OutputStream stderr) throws IOException {
    Child child = start(launch, null, stdout, stderr);
    finish();
    return child.termination().status();
  }

  /**
   * Starts a process. The two streams are closed once it has exited.
   *
   * @param input null for empty input, or when the launch redirects it
   */
  public Child start(Launch launch, @Nullable Pipe input, OutputStream stdout, OutputStream stderr)
      throws IOException {
    StartRequest.Piped piped =
        stdout instanceof Pipe.Writer
            ? StartRequest.Piped.STDOUT
            : stderr instanceof Pipe.Writer
                ? StartRequest.Piped.STDERR
                : StartRequest.Piped.NEITHER;
    StartRequest request = new StartRequest(launch, scope, piped);
    requests.add(request);
    Child child = new Child(scope.start(request), request, input, stdout, stderr);
    children.add(child);
    return child;
  }

  /**
   * Waits until every process has exited.
   *
   * @throws InterruptedIOException if the scope is cancelled or the thread interrupted
   * @throws PipeOverflowException if a pipe passed its limit, even if a command hid that
   */
  public void finish() throws IOException {
    while (firstUnfinished() != null) {
      step();
    }
    refuseIfStopped();
  }

  /** Kills the processes that still run, of which there are none after {@link #finish}. */
  @Override
  public void close() throws IOException {
    for (Child child : children) {
      if (!child.isFinished()) {
        child.release();
      }
    }
    for (Pipe pipe : pipes) {
      pipe.release();
    }
    for (StartRequest request : requests) {
      Fifos.Fifo fifo = request.fifo();
      if (fifo != null) {
        fifo.close();
      }
    }
  }

  /**
   * Serves every process once, and pauses unless one has finished or a pipe may be full. Compilers
   * write their messages a byte at a time, and following that closely would only slow them down.
   */
  void step() throws IOException {
    refuseIfStopped();
    int moved = 0;
    boolean oneFinished = false;
    for (Child child : children) {
      if (!child.isFinished()) {
        moved += child.move(this);
        oneFinished |= child.isFinished();
      }
    }
    long now = System.nanoTime();
    if (moved > 0 || oneFinished) {
      lastOutput = now;
    }
    if (moved >= BULK_BYTES) {
      lastBulk = now;
    } else if (!oneFinished) {
      pause(now);
    }
  }

  private void pause(long now) throws InterruptedIOException {
    Child child = firstUnfinished();
    if (child == null || now - lastBulk < BULK_LASTS_NANOS) {
      LockSupport.parkNanos(BULK_PAUSE_NANOS); // A pipe that just filled will soon fill again.
      return;
    }
    try {
      // A producer that fills its pipe now loses the least pause, and a quarter of its silence.
      long least = child.startedWarm() ? WARM_PAUSE_MILLIS : MIN_PAUSE_MILLIS;
      child.awaitExit(Math.min(least + (now - lastOutput) / MILLISECOND / 4, MAX_PAUSE_MILLIS));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    }
  }

  private @Nullable Child firstUnfinished() {
    for (Child child : children) {
      if (!child.isFinished()) {
        return child;
      }
    }
    return null;
  }

  /** Throws as {@link #finish} would if the pipeline has been stopped. */
  public void refuseIfStopped() throws IOException {
    scope.refuseIfCancelled();
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("interrupted");
    }
    if (overflow != null) {
      throw new PipeOverflowException(overflow);
    }
  }

  PipeOverflowException overflow(String cause) {
    overflow = cause;
    return new PipeOverflowException(cause);
  }

  /** Grown on demand, since most commands print little. */
  byte[] buffer(int wanted) {
    if (buffer.length < Math.min(wanted, BUFFER_BYTES)) {
      buffer = new byte[wanted > SMALL_BUFFER_BYTES ? BUFFER_BYTES : SMALL_BUFFER_BYTES];
    }
    return buffer;
  }
}
