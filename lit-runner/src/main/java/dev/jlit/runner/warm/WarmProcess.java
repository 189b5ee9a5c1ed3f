package dev.jlit.runner.warm;

import dev.jlit.runner.result.Termination;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.TimeUnit;

/** A command that was forked from a holder, and is now a child of the JVM like any other. */
final class WarmProcess extends Process {
  /** How long an interrupt may go unnoticed. */
  private static final long SLICE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  private final Pid pid;
  private final ProcessHandle handle;
  private final Plumbing plumbing;

  WarmProcess(Pid pid, ProcessHandle handle, Plumbing plumbing) {
    this.pid = pid;
    this.handle = handle;
    this.plumbing = plumbing;
  }

  /** How it ended, by its true wait status. */
  Termination termination() {
    int status = pid.status();
    if (status == Pid.LOST) {
      return new Termination.Undecided(1, "the exit status of process " + pid() + " was lost");
    }
    int signal = status & 0x7f;
    return signal == 0 ? new Termination.Exited(status >> 8) : new Termination.Killed(signal);
  }

  @Override
  public OutputStream getOutputStream() {
    return plumbing.stdin();
  }

  @Override
  public InputStream getInputStream() {
    return plumbing.stdout();
  }

  @Override
  public InputStream getErrorStream() {
    return plumbing.stderr();
  }

  @Override
  public boolean isAlive() {
    return !pid.hasEnded();
  }

  @Override
  public int waitFor() throws InterruptedException {
    waitFor(Long.MAX_VALUE, TimeUnit.NANOSECONDS);
    return exitValue();
  }

  @Override
  public boolean waitFor(long timeout, TimeUnit unit) throws InterruptedException {
    for (long left = unit.toNanos(timeout); left > 0; left -= SLICE_NANOS) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      } else if (pid.awaitEnd(Math.min(left, SLICE_NANOS))) {
        return true;
      }
    }
    return !isAlive();
  }

  @Override
  public int exitValue() {
    if (isAlive()) {
      throw new IllegalThreadStateException("it has not exited");
    }
    return termination().status();
  }

  @Override
  public void destroy() {
    pid.killAndReap();
  }

  @Override
  public ProcessHandle toHandle() {
    return handle;
  }
}
