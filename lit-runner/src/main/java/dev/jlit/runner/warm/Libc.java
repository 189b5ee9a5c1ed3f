package dev.jlit.runner.warm;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** The JVM's own system calls. Not to be touched before {@link JnaLoader#require} has returned. */
final class Libc {
  static final int AT_FDCWD = -100;
  static final int O_CLOEXEC = 0x80000;

  private static final int EINTR = 4;

  static {
    Native.register(Libc.class, NativeLibrary.getProcess());
  }

  private Libc() {}

  private static native long syscall(long number, long a, long b, long c, long d, long e);

  private static native int posix_spawn(
      long pid, long path, long actions, long attributes, long argv, long envp);

  /** Returns the result, or the error's number with a minus sign. */
  static long attempt(Syscall call, long... arguments) {
    long[] all = Arrays.copyOf(arguments, 5);
    long result;
    do {
      result = syscall(call.number, all[0], all[1], all[2], all[3], all[4]);
      result = result == -1 ? -Native.getLastError() : result;
    } while (result == -EINTR && call != Syscall.CLOSE);
    return result;
  }

  static long call(Syscall call, long... arguments) throws MustStartCold {
    return checked(call, attempt(call, arguments));
  }

  static long checked(Syscall call, long result) throws MustStartCold {
    if (result < 0) {
      throw new MustStartCold("the system call " + call + " failed with error " + -result);
    }
    return result;
  }

  static void close(int descriptor) {
    attempt(Syscall.CLOSE, descriptor);
  }

  /** Starts a program with no environment, unknown to the JDK, and returns its process id. */
  static int spawn(List<String> argv) throws MustStartCold {
    Block block = Block.scratch();
    long pid = block.words(0);
    long words = block.strings(argv);
    int error = posix_spawn(pid, block.wordAt(words), 0, 0, words, block.words(0));
    if (error != 0) {
      throw new MustStartCold(argv.get(0) + " did not start, with error " + error);
    }
    return block.intAt(pid);
  }

  static long addressOf(ByteBuffer direct) {
    return Pointer.nativeValue(Native.getDirectBufferPointer(direct));
  }
}
