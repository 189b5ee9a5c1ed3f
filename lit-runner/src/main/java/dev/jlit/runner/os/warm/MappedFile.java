package dev.jlit.runner.os.warm;

/** A file that a holder has mapped, and that has not changed since the run began. */
record MappedFile(String path, FileStamp stamp) {
  static MappedFile of(Mapping mapping, TestWriteScope reach) throws MustStartCold {
    FileStamp stamp = FileStamp.of(mapping.owner());
    if (stamp.inode() != mapping.inode() || stamp.changedNanos() >= reach.sinceNanos()) {
      throw new MustStartCold(mapping.owner() + " is not the file that was loaded");
    }
    return new MappedFile(mapping.owner(), stamp);
  }

  /** Names a range of it among all files. */
  String nameOf(long offset, long bytes) {
    return path + ":" + stamp.inode() + ":" + stamp.changedNanos() + ":" + offset + ":" + bytes;
  }

  /** Reads into this process's memory, and returns how many bytes there were. */
  long read(long offset, long address, long bytes) throws MustStartCold {
    int file =
        (int)
            Libc.call(
                Syscall.OPENAT, Libc.AT_FDCWD, NativeBlock.scratch().string(path), Libc.O_CLOEXEC);
    try {
      long count = Libc.call(Syscall.PREAD64, file, address, bytes, offset);
      if (!FileStamp.of(path).matches(stamp)) {
        throw new MustStartCold(path + " has changed");
      }
      return count;
    } finally {
      Libc.close(file);
    }
  }
}
