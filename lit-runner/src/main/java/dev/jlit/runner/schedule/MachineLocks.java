package dev.jlit.runner.schedule;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Named resources that one holder has at a time, in this process or in any other of the same
 * user's. A holder has one byte of a shared, empty file, at an offset that is the hash of the name.
 * The system frees it if the process dies.
 */
final class MachineLocks {
  /** Never closed: closing any descriptor of a file drops all of the process's locks on it. */
  private static final @Nullable FileChannel LOCK_FILE = open();

  private static final Set<String> HELD_HERE = ConcurrentHashMap.newKeySet();

  private record Held(String name, @Nullable FileLock range) implements Lease {
    @Override
    public void close() {
      try {
        if (range != null) {
          range.release();
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      } finally {
        HELD_HERE.remove(name);
      }
    }
  }

  private MachineLocks() {}

  /** Whether locks reach other processes. */
  static boolean areShared() {
    return LOCK_FILE != null;
  }

  /** The lock, or null while someone else holds it. */
  static @Nullable Lease tryLease(String name) {
    if (!HELD_HERE.add(name)) {
      return null;
    }
    try {
      FileLock range = LOCK_FILE == null ? null : LOCK_FILE.tryLock(offset(name), 1, false);
      if (range != null || LOCK_FILE == null) {
        return new Held(name, range);
      }
    } catch (OverlappingFileLockException e) {
      // A copy of this class in another class loader holds it.
    } catch (IOException e) {
      // The file system has no locks, so only this process can be kept in order.
      return new Held(name, null);
    }
    HELD_HERE.remove(name);
    return null;
  }

  /** The same for every spelling of one file. A GoogleTest shard is no file, and stays as it is. */
  static String nameOf(Path source) {
    try {
      return source.toRealPath().toString();
    } catch (IOException e) {
      return source.normalize().toString();
    }
  }

  /** Where there is shared memory, runs meet there, whatever TMPDIR each was given. */
  static Path file() {
    String user = System.getProperty("user.name").replace('/', '_').replace('\\', '_');
    String folder =
        new File("/dev/shm").canWrite() ? "/dev/shm" : System.getProperty("java.io.tmpdir");
    return Path.of(folder, "jlit-" + user + ".lock");
  }

  /** FNV-1a, cut to a valid offset. */
  private static long offset(String name) {
    long hash = 0xcbf29ce484222325L;
    for (char c : name.toCharArray()) {
      hash = (hash ^ c) * 0x100000001b3L;
    }
    return hash >>> 2;
  }

  private static @Nullable FileChannel open() {
    try {
      return FileChannel.open(file(), CREATE, WRITE, NOFOLLOW_LINKS);
    } catch (IOException e) {
      return null;
    }
  }
}
