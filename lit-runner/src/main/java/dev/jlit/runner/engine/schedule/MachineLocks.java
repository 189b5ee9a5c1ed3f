package dev.jlit.runner.engine.schedule;

import dev.jlit.runner.util.FileTrees;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Named resources that one holder has at a time, in this process or in any other. A holder has some
 * bytes of a shared, empty file, at an offset that is the hash of the name. The system frees them
 * if the process dies.
 *
 * <p>logind empties shared memory of a user's files when that user logs out. So each range is also
 * locked in a file on disk, and moves to the successor of a file that is gone.
 */
final class MachineLocks {
  /** How many units a name has when it is leased in parts. */
  static final long UNITS = 1L << 34;

  private static final String SHARED_MEMORY = "/dev/shm";
  private static final MachineLocks OF_USER = new MachineLocks(userFileName(), false);

  /** Opened only by a run that leases a device. */
  private static final class Everyones {
    static final MachineLocks LOCKS = new MachineLocks("jlit.gpu-locks", true);
  }

  private final List<LockFile> files = new ArrayList<>();

  /** The start and the end of each range that this process holds. */
  private final TreeMap<Long, Long> heldHere = new TreeMap<>();

  private final class Held implements Lease {
    private final long start;

    Held(long start, long length) {
      this.start = start;
      heldHere.put(start, start + length);
    }

    @Override
    public void close() {
      release(start);
    }
  }

  private MachineLocks(String name, boolean forEveryone) {
    Path folder = folder();
    files.add(new LockFile(folder.resolve(name), forEveryone));
    if (folder.equals(Path.of(SHARED_MEMORY))) {
      // Its name differs, so that it is another file even where one folder is a link to the other.
      files.add(new LockFile(Path.of("/tmp", name + "2"), forEveryone));
    }
  }

  /** The locks that the runs of this user share. */
  static MachineLocks ofUser() {
    return OF_USER;
  }

  /** The locks that the runs of all users share. */
  static MachineLocks ofEveryone() {
    return Everyones.LOCKS;
  }

  /** Whether locks reach other processes. */
  synchronized boolean areShared() {
    return files.get(0).isUsable();
  }

  Path file() {
    return files.get(0).path();
  }

  /** Takes this process's ranges again in a file that was removed. */
  synchronized void renew() {
    for (LockFile file : files) {
      file.renew(heldHere);
    }
  }

  /** The lock, or null while someone else holds it. */
  @Nullable Lease tryLease(String name) {
    return tryRange(offset(name), 1);
  }

  /** The units from {@code from} up to {@code to}, or null while someone holds any of them. */
  @Nullable Lease tryLease(String name, long from, long to) {
    return from == to ? Lease.NONE : tryRange((offset(name) & -UNITS) + from, to - from);
  }

  private synchronized @Nullable Lease tryRange(long start, long length) {
    Map.Entry<Long, Long> before = heldHere.lowerEntry(start + length);
    if (before != null && before.getValue() > start) {
      return null;
    }
    renew();
    Held held = new Held(start, length);
    boolean locked = false;
    try {
      for (LockFile file : files) {
        if (!file.tryLock(start, start + length)) {
          return null;
        }
      }
      locked = true;
      return held;
    } finally {
      if (!locked) {
        held.close();
      }
    }
  }

  private synchronized void release(long start) {
    heldHere.remove(start);
    for (LockFile file : files) {
      file.unlock(start);
    }
  }

  /** The same for every spelling of one file. */
  static String nameOf(Path source) {
    return FileTrees.realPath(source).toString();
  }

  /** Where there is shared memory, runs meet there, whatever TMPDIR each was given. */
  static Path folder() {
    return Path.of(
        new File(SHARED_MEMORY).canWrite() ? SHARED_MEMORY : System.getProperty("java.io.tmpdir"));
  }

  private static String userFileName() {
    String user = System.getProperty("user.name").replace('/', '_').replace('\\', '_');
    return "jlit-" + user + ".lock";
  }

  /** FNV-1a, cut to a valid offset. */
  private static long offset(String name) {
    long hash = 0xcbf29ce484222325L;
    for (int i = 0; i < name.length(); i++) {
      hash = (hash ^ name.charAt(i)) * 0x100000001b3L;
    }
    return hash >>> 2;
  }
}
