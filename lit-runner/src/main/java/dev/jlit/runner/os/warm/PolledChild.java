package dev.jlit.runner.os.warm;

import dev.jlit.runner.os.process.DirectChild;
import dev.jlit.runner.result.Termination;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** A child that was spawned or forked through JNA, and is waited for by its pidfd. */
final class PolledChild extends DirectChild {

  private final Pid pid;

  private final ChildStreams childStreams;
  private final boolean warm;

  PolledChild(Pid pid, ChildStreams childStreams, boolean warm) {
    this.pid = pid;
    this.warm = warm;
    this.childStreams = childStreams;
  }

  @Override
  public Termination termination() {
    int status = pid.status();
    if (status == Pid.LOST) {
      return new Termination.Undecided(1, "the exit status of process " + pid() + " was lost");
    }
    int signal = status & 0x7f;
    return signal == 0 ? new Termination.Exited(status >> 8) : new Termination.Killed(signal);
  }

  @Override
  public OutputStream getOutputStream() {
    return childStreams.stdin();
  }

  @Override
  public InputStream getInputStream() {
    return childStreams.stdout();
  }

  @Override
  public InputStream getErrorStream() {
    return childStreams.stderr();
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
    for (long left = unit.toNanos(timeout); left > 0; left -= Libc.SLICE_NANOS) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      } else if (pid.awaitEnd(Math.min(left, Libc.SLICE_NANOS))) {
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
  public void kill() {
    pid.kill();
  }

  @Override
  public long pid() {
    return pid.number();
  }

  @Override
  public Optional<ProcessHandle> handle() {
    return pid.handle();
  }

  @Override
  public boolean isWarm() {
    return warm;
  }
}
