package dev.jlit.runner.os.warm;

import java.util.BitSet;

/**
 * A range of a file, and a sparse copy of it in which each page that exists is a huge one. Holders
 * that map the range at an equally aligned address share it. One thread credits and copies.
 */
final class HugeCopy {
  static final int PAGE_BYTES = 2 << 20;

  static final int PROT_READ = 1;
  static final int MAP_FIXED = 0x10;

  private static final int PROT_READ_WRITE = 3;
  private static final int MAP_SHARED = 1;
  private static final int MAP_PRIVATE_ANONYMOUS = 0x22;
  private static final int MFD_CLOEXEC = 1;
  private static final int MADV_COLLAPSE = 25;
  private static final int MAX_NAME_CHARS = 60;

  private final MappedFile file;
  private final long offset;
  private final int descriptor;

  /** For each page, the faults that commands have taken there. */
  private final long[] faults;

  /** Replaced, never changed. */
  private volatile BitSet copied = new BitSet();

  private boolean closed;

  HugeCopy(MappedFile file, long offset, int pages) throws MustStartCold {
    this.file = file;
    this.offset = offset;
    faults = new long[pages];
    String name = file.path().substring(Math.max(0, file.path().length() - MAX_NAME_CHARS));
    descriptor =
        (int) Libc.call(Syscall.MEMFD_CREATE, NativeBlock.scratch().string(name), MFD_CLOEXEC);
  }

  int pages() {
    return faults.length;
  }

  int descriptor() {
    return descriptor;
  }

  BitSet copied() {
    return copied;
  }

  void credit(int page, long count) {
    faults[page] += count;
  }

  long faults(int page) {
    return faults[page];
  }

  synchronized void copy(int page) throws MustStartCold {
    if (closed) {
      return;
    }
    long place = (long) page * PAGE_BYTES;
    Libc.call(Syscall.FTRUNCATE, descriptor, (long) pages() * PAGE_BYTES);
    long room = Libc.call(Syscall.MMAP, 0, 2L * PAGE_BYTES, 0, MAP_PRIVATE_ANONYMOUS, -1);
    try {
      long window = (room + PAGE_BYTES - 1) & -PAGE_BYTES;
      Libc.call(
          Syscall.MMAP,
          window,
          PAGE_BYTES,
          PROT_READ_WRITE,
          MAP_SHARED | MAP_FIXED,
          descriptor,
          place);
      // Only what has a small page can be collapsed. The kernel does all writing, since a lack of
      // memory is then an error and not a signal.
      file.read(offset + place, window, 1);
      Libc.call(Syscall.MADVISE, window, PAGE_BYTES, MADV_COLLAPSE);
      long expected = Math.min(PAGE_BYTES, file.stamp().size() - offset - place);
      if (file.read(offset + place, window, PAGE_BYTES) != expected) {
        throw new MustStartCold(file.path() + " could not be read whole");
      }
    } finally {
      Libc.attempt(Syscall.MUNMAP, room, 2L * PAGE_BYTES);
    }
    BitSet more = (BitSet) copied.clone();
    more.set(page);
    copied = more;
  }

  /** Its memory is free once the last command that maps it has ended. */
  synchronized void close() {
    closed = true;
    Libc.close(descriptor);
  }
}
