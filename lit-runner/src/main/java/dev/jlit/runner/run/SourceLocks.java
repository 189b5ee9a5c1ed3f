package dev.jlit.runner.run;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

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
 * Keeps a test from running twice at once, in this process or in another of the same user's. A test
 * holds one byte of a shared, empty lock file, at an offset that is the hash of its real path. The
 * system frees it if the process dies.
 */
final class SourceLocks {
  /** Never closed: closing any descriptor of a file drops all of the process's locks on it. */
  private static final @Nullable FileChannel LOCK_FILE = open();

  private static final Set<Path> HELD_HERE = ConcurrentHashMap.newKeySet();

  /** A held lock. */
  record Lock(Path identity, @Nullable FileLock range) {
    void release() {
      try {
        if (range != null) {
          range.release();
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      } finally {
        HELD_HERE.remove(identity);
      }
    }
  }

  private SourceLocks() {}

  /** Whether locks reach other processes. */
  static boolean areShared() {
    return LOCK_FILE != null;
  }

  /** The lock, or null while someone else holds it. */
  static @Nullable Lock tryLock(Path source) {
    Path identity = identity(source);
    if (!HELD_HERE.add(identity)) {
      return null;
    }
    try {
      FileLock range = LOCK_FILE == null ? null : LOCK_FILE.tryLock(offset(identity), 1, false);
      if (range != null || LOCK_FILE == null) {
        return new Lock(identity, range);
      }
    } catch (OverlappingFileLockException e) {
      // A copy of this class in another class loader holds it.
    } catch (IOException e) {
      // The file system has no locks, so only this process can be kept in order.
      return new Lock(identity, null);
    }
    HELD_HERE.remove(identity);
    return null;
  }

  /** The same for every spelling of one file. A GoogleTest shard is no file, and stays as it is. */
  static Path identity(Path source) {
    try {
      return source.toRealPath();
    } catch (IOException e) {
      return source.normalize();
    }
  }

  static Path file() {
    String user = System.getProperty("user.name").replace('/', '_').replace('\\', '_');
    return Path.of(System.getProperty("java.io.tmpdir"), "jlit-" + user + ".lock");
  }

  /** FNV-1a, cut to a valid offset. */
  private static long offset(Path identity) {
    long hash = 0xcbf29ce484222325L;
    for (char c : identity.toString().toCharArray()) {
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
