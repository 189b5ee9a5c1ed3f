package dev.jlit.runner.os.warm;

import java.util.concurrent.TimeUnit;

/**
 * What tells one state of a file from another, after symbolic links are followed.
 *
 * @param changedNanos when its contents or attributes last changed, which no program can set
 */
record FileStamp(long device, long inode, int mode, long size, long changedNanos) {
  static final FileStamp ABSENT = new FileStamp(0, 0, 0, 0, 0);

  static final int MAX_PATH_BYTES = 4096;
  private static final int STATX_BASIC_STATS = 0x7ff;
  private static final int STATX_WORDS = 32;
  private static final int TYPE = 0170000;
  private static final int REGULAR = 0100000;
  private static final int FOLDER = 0040000;
  private static final int FIFO = 0010000;
  private static final int SETUID_OR_SETGID = 06000;

  static FileStamp of(String path) {
    if (path.length() > MAX_PATH_BYTES) {
      return ABSENT;
    }
    NativeBlock block = NativeBlock.scratch();
    long name = block.string(path);
    long statx = block.room(STATX_WORDS);
    if (Libc.attempt(Syscall.STATX, Libc.AT_FDCWD, name, 0, STATX_BASIC_STATS, statx) < 0) {
      return ABSENT;
    }
    return new FileStamp(
        block.wordAt(statx + 136),
        block.wordAt(statx + 32),
        block.intAt(statx + 28) & 0xffff,
        block.wordAt(statx + 40),
        TimeUnit.SECONDS.toNanos(block.wordAt(statx + 96)) + block.intAt(statx + 104));
  }

  /** Whether the name leads nowhere, as opposed to a file or to another error. */
  static boolean isMissing(String path) {
    NativeBlock block = NativeBlock.scratch(path.length() * 3);
    return Libc.attempt(
            Syscall.STATX, Libc.AT_FDCWD, block.string(path), 0, 0, block.room(STATX_WORDS))
        == -Libc.ENOENT;
  }

  /** Written out, since a record's own {@code equals} takes tens of milliseconds to link. */
  boolean matches(FileStamp other) {
    return device == other.device
        && inode == other.inode
        && size == other.size
        && changedNanos == other.changedNanos;
  }

  boolean exists() {
    return mode != 0;
  }

  boolean isRegular() {
    return (mode & TYPE) == REGULAR;
  }

  boolean isFolder() {
    return (mode & TYPE) == FOLDER;
  }

  boolean isFifo() {
    return (mode & TYPE) == FIFO;
  }

  boolean setsIds() {
    return (mode & SETUID_OR_SETGID) != 0;
  }
}
