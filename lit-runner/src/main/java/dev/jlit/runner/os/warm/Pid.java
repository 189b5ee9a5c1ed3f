package dev.jlit.runner.os.warm;

import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * A child of the JVM that the JDK does not know, and so does not reap. It is addressed through a
 * pidfd, which cannot come to mean another process.
 */
final class Pid {
  /** The wait status of a child that something else has reaped. */
  static final int LOST = -1;

  private static final int SIGKILL = 9;
  private static final int WNOHANG = 1;

  private static final int STOPPED = 0x7f;

  /** A process that waits for a broken disk may take for ever to die. */
  private static final long DYING_NANOS = TimeUnit.SECONDS.toNanos(5);

  private final int number;
  private final int descriptor;
  private boolean reaped;
  private int status;

  private Pid(int number, int descriptor) {
    this.number = number;
    this.descriptor = descriptor;
  }

  /** Takes charge of a new child, or kills it if that fails. */
  static Pid ofChild(int number) throws MustStartCold {
    long descriptor = Libc.attempt(Syscall.PIDFD_OPEN, number);
    if (descriptor < 0) {
      Libc.attempt(Syscall.KILL, number, SIGKILL);
      NativeBlock block = NativeBlock.scratch();
      long status = block.room(1);
      long result;
      do {
        result = Libc.attempt(Syscall.WAIT4, number, status);
      } while (result > 0 && isStop(block.intAt(status)));
    }
    return new Pid(number, (int) Libc.checked(Syscall.PIDFD_OPEN, descriptor));
  }

  int number() {
    return number;
  }

  /** For its tracer: waits until it stops, and returns the signal, with any event above it. */
  int awaitStop() throws MustStartCold {
    NativeBlock block = NativeBlock.scratch();
    long address = block.room(1);
    boolean found = Libc.attempt(Syscall.WAIT4, number, address) > 0;
    if (found && isStop(block.intAt(address))) {
      return block.intAt(address) >> 8;
    }
    ended(found ? block.intAt(address) : LOST);
    throw new MustStartCold("its process ended early");
  }

  /** Reaps it if it has ended. */
  synchronized boolean hasEnded() {
    if (!reaped) {
      NativeBlock block = NativeBlock.scratch();
      long address = block.room(1);
      long result = Libc.attempt(Syscall.WAIT4, number, address, WNOHANG);
      if (result < 0 || (result > 0 && !isStop(block.intAt(address)))) {
        ended(result < 0 ? LOST : block.intAt(address));
      }
    }
    return reaped;
  }

  /** Waits at most this long, and says whether it has ended. No interrupt ends the wait. */
  boolean awaitEnd(long nanos) {
    if (!isReaped()) {
      Libc.awaitReadable(descriptor, nanos);
    }
    return hasEnded();
  }

  /** The wait status, once it has ended. */
  synchronized int status() {
    return status;
  }

  /** Until it is reaped, its number cannot come to mean another process. */
  synchronized Optional<ProcessHandle> handle() {
    return reaped ? Optional.empty() : ProcessHandle.of(number);
  }

  synchronized void kill() {
    if (!reaped) {
      Libc.attempt(Syscall.PIDFD_SEND_SIGNAL, descriptor, SIGKILL);
    }
  }

  void killAndReap() {
    kill();
    awaitEnd(DYING_NANOS);
  }

  private synchronized boolean isReaped() {
    return reaped;
  }

  private synchronized void ended(int waitStatus) {
    if (!reaped) {
      reaped = true;
      status = waitStatus;
      Libc.close(descriptor);
    }
  }

  private static boolean isStop(int waitStatus) {
    return (waitStatus & 0xff) == STOPPED;
  }
}
