package dev.jlit.runner.warm;

/**
 * Keeps the JVM's signal mask from the programs that start cold. Its threads block SIGQUIT, and
 * before Java 20 a child inherits that. Unblocking it once for each worker costs a command nothing.
 */
final class SignalMask {
  private static final int FIRST_JAVA_THAT_UNBLOCKS = 20;
  private static final int SIG_UNBLOCK = 1;
  private static final long SIGQUIT_BIT = 1L << 2;

  private final ThreadLocal<Boolean> done = new ThreadLocal<>();

  /** The JVM's handler of the signal works on any thread. */
  void unblockQuitOnThisThread() {
    if (Runtime.version().feature() >= FIRST_JAVA_THAT_UNBLOCKS || done.get() != null) {
      return;
    }
    done.set(true);
    try {
      JnaLoader.require();
      long signals = Block.scratch().words(SIGQUIT_BIT);
      Libc.attempt(Syscall.RT_SIGPROCMASK, SIG_UNBLOCK, signals, 0, Block.WORD);
    } catch (MustStartCold noJna) {
      // Java alone cannot do it.
    }
  }
}
