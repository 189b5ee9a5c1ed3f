package dev.jlit.runner.os.warm;

import java.nio.file.Path;

/** Has Linux's Landlock keep programs from changing any file outside one folder. */
public final class WriteLimit {
  private static final long ASK_FOR_VERSION = 1;
  private static final long RULE_PATH_BENEATH = 1;
  private static final long PR_SET_NO_NEW_PRIVS = 38;
  private static final long O_PATH = 0x200000;

  private static final long WRITE_FILE = 1 << 1;
  private static final long REMOVE_AND_MAKE = 0x1FF << 4;
  private static final long MOVE_SINCE_VERSION_2 = 1 << 13;
  private static final long TRUNCATE_SINCE_VERSION_3 = 1 << 14;

  private WriteLimit() {}

  /**
   * Limits this thread for good, with all threads and programs that it starts. Returns false where
   * the system cannot do that.
   */
  public static boolean confineThisThread(Path folder) {
    if (!WarmLauncher.SUPPORTED || !JnaLoader.hasLoaded()) {
      return false;
    }
    try {
      long version = Libc.call(Syscall.LANDLOCK_CREATE_RULESET, 0, 0, ASK_FOR_VERSION);
      long changes =
          WRITE_FILE
              | REMOVE_AND_MAKE
              | (version >= 2 ? MOVE_SINCE_VERSION_2 : 0)
              | (version >= 3 ? TRUNCATE_SINCE_VERSION_3 : 0);
      long rules =
          Libc.call(
              Syscall.LANDLOCK_CREATE_RULESET,
              NativeBlock.scratch().words(changes),
              NativeBlock.WORD);
      try {
        allow(rules, folder.toString(), changes);
        allow(rules, "/dev/null", WRITE_FILE);
        Libc.call(Syscall.PRCTL, PR_SET_NO_NEW_PRIVS, 1);
        Libc.call(Syscall.LANDLOCK_RESTRICT_SELF, rules);
        return true;
      } finally {
        Libc.close((int) rules);
      }
    } catch (MustStartCold noLandlock) {
      return false;
    }
  }

  private static void allow(long rules, String path, long rights) throws MustStartCold {
    NativeBlock block = NativeBlock.scratch();
    long name = block.string(CommandText.encode(path));
    long place = Libc.call(Syscall.OPENAT, Libc.AT_FDCWD, name, O_PATH | Libc.O_CLOEXEC);
    try {
      Libc.call(Syscall.LANDLOCK_ADD_RULE, rules, RULE_PATH_BENEATH, block.words(rights, place));
    } finally {
      Libc.close((int) place);
    }
  }
}
