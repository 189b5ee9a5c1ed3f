package dev.jlit.runner.os.warm;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;

/**
 * Starts a program with posix_spawn. The JDK would add a thread to reap it, a named pipe and two
 * visits to {@code /proc}, which together cost more than a quick program does. Not to be touched
 * before {@link JnaLoader#require} has returned.
 */
final class Spawn {
  /** Only glibc from 2.34 on can close all other descriptors. */
  static final boolean POSSIBLE = hasTheCalls() && canAwaitChildren();

  private static final int ACTIONS_WORDS = 10;
  private static final int ATTRIBUTES_WORDS = 42;
  private static final int SETSIGDEF_SETSIGMASK = 0x04 | 0x08;
  private static final int SIGCHLD = 17;
  private static final long SIG_IGN = 1;

  private Spawn() {}

  private static native int posix_spawn_file_actions_init(long actions);

  private static native int posix_spawn_file_actions_destroy(long actions);

  private static native int posix_spawn_file_actions_adddup2(long actions, int from, int to);

  private static native int posix_spawn_file_actions_addchdir_np(long actions, long path);

  private static native int posix_spawn_file_actions_addclosefrom_np(long actions, int first);

  /**
   * Returns the child's process id.
   *
   * @param descriptors the child's 0, 1 and 2; it gets no other, and no blocked signal
   * @throws MustStartCold if nothing of the program has run
   */
  static int start(byte[] program, CommandText text, int[] descriptors) throws MustStartCold {
    NativeBlock block = NativeBlock.scratch(text.size() + program.length);
    long pid = block.room(1);
    long actions = block.room(ACTIONS_WORDS);
    int error = posix_spawn_file_actions_init(actions);
    try {
      for (int i = 0; i < descriptors.length && error == 0; i++) {
        error = posix_spawn_file_actions_adddup2(actions, descriptors[i], i);
      }
      error |= posix_spawn_file_actions_addclosefrom_np(actions, descriptors.length);
      error |= posix_spawn_file_actions_addchdir_np(actions, block.string(text.folder()));
      if (error == 0) {
        error =
            Libc.posix_spawn(
                pid,
                block.string(program),
                actions,
                attributes(block),
                block.strings(text.arguments()),
                block.strings(text.variables()));
      }
    } finally {
      posix_spawn_file_actions_destroy(actions);
    }
    if (error != 0) {
      throw new MustStartCold("posix_spawn failed with error " + error);
    }
    return block.intAt(pid);
  }

  /** Laid out by hand, since sigaddset refuses glibc's signals: the flags, then the defaults. */
  private static long attributes(NativeBlock block) {
    long[] words = new long[ATTRIBUTES_WORDS];
    words[0] = SETSIGDEF_SETSIGMASK;
    for (int signal : Libc.OWN_SIGNALS) {
      words[1] |= 1L << (signal - 1);
    }
    return block.words(words);
  }

  private static boolean hasTheCalls() {
    try {
      Native.register(Spawn.class, NativeLibrary.getProcess());
      return true;
    } catch (UnsatisfiedLinkError anotherLibc) {
      return false;
    }
  }

  /** It takes Linux 5.3, and the kernel keeps no status for a parent that ignores SIGCHLD. */
  private static boolean canAwaitChildren() {
    long descriptor = Libc.attempt(Syscall.PIDFD_OPEN, ProcessHandle.current().pid());
    if (descriptor < 0) {
      return false;
    }
    Libc.close((int) descriptor);
    NativeBlock block = NativeBlock.scratch();
    long action = block.room(4);
    return Libc.attempt(Syscall.RT_SIGACTION, SIGCHLD, 0, action, NativeBlock.WORD) == 0
        && block.wordAt(action) != SIG_IGN;
  }
}
