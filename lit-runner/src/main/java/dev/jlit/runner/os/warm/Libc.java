package dev.jlit.runner.os.warm;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The JVM's own system calls. Not to be touched before {@link JnaLoader#require} has returned. */
final class Libc {
  static final int AT_FDCWD = -100;
  static final int ENOENT = 2;
  static final int O_CLOEXEC = 0x80000;

  /** How long an interrupt may go unnoticed, since none ends a system call. */
  static final long SLICE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  /** glibc's posix_spawn leaves these two, its own, ignored. */
  static final List<Integer> OWN_SIGNALS = List.of(32, 33);

  private static final int EINTR = 4;
  private static final int POLLIN = 1;
  private static final long NANOS_IN_SECOND = TimeUnit.SECONDS.toNanos(1);

  static {
    Native.register(Libc.class, NativeLibrary.getProcess());
  }

  private Libc() {}

  private static native long syscall(long number, long a, long b, long c, long d, long e, long f);

  static native int posix_spawn(
      long pid, long path, long actions, long attributes, long argv, long envp);

  static native long memmem(long text, long textBytes, long word, long wordBytes);

  /** Returns the result, or the error's number with a minus sign. */
  static long attempt(Syscall call, long... arguments) {
    long[] all = Arrays.copyOf(arguments, 6);
    long result;
    do {
      result = syscall(call.number, all[0], all[1], all[2], all[3], all[4], all[5]);
      result = result == -1 ? -Native.getLastError() : result;
    } while (result == -EINTR && call != Syscall.CLOSE);
    return result;
  }

  static long call(Syscall call, long... arguments) throws MustStartCold {
    return checked(call, attempt(call, arguments));
  }

  static long checked(Syscall call, long result) throws MustStartCold {
    if (result < 0) {
      // Worded as the JDK does, by which Exhaustion knows it.
      throw new MustStartCold("error=" + -result + ", in the system call " + call);
    }
    return result;
  }

  /** Waits at most this long for data or an end, and says whether one has come. */
  static boolean awaitReadable(int descriptor, long nanos) {
    NativeBlock block = NativeBlock.scratch();
    long wanted = block.words(NativeBlock.pair(descriptor, POLLIN));
    long limit = block.words(nanos / NANOS_IN_SECOND, nanos % NANOS_IN_SECOND);
    return attempt(Syscall.PPOLL, wanted, 1, limit) > 0;
  }

  static long nanosOf(int clock) throws MustStartCold {
    NativeBlock block = NativeBlock.scratch();
    long time = block.room(2);
    call(Syscall.CLOCK_GETTIME, clock, time);
    return block.wordAt(time) * NANOS_IN_SECOND + block.wordAt(time + NativeBlock.WORD);
  }

  static void close(int descriptor) {
    attempt(Syscall.CLOSE, descriptor);
  }

  static long addressOf(ByteBuffer direct) {
    return Pointer.nativeValue(Native.getDirectBufferPointer(direct));
  }
}
