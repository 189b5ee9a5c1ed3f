package dev.jlit.runner.engine.schedule;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.IoErrors;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An empty file whose byte ranges are locked, and which may be removed at any time. */
final class LockFile {
  private final Path path;
  private final boolean forEveryone;
  private final Map<Long, FileLock> locksByStart = new HashMap<>();

  /** Open until the file is gone: closing any descriptor drops all of the process's locks on it. */
  private @Nullable FileChannel channel;

  private @Nullable Object fileKey;

  LockFile(Path path, boolean forEveryone) {
    this.path = path;
    this.forEveryone = forEveryone;
    open();
  }

  Path path() {
    return path;
  }

  boolean isUsable() {
    return channel != null;
  }

  /** False while another holds any of the range. A file that is not usable refuses nothing. */
  boolean tryLock(long start, long end) {
    if (channel == null) {
      return true;
    }
    try {
      FileLock lock = channel.tryLock(start, end - start, false);
      if (lock != null) {
        locksByStart.put(start, lock);
      }
      return lock != null;
    } catch (OverlappingFileLockException e) {
      return false; // A copy of this class in another class loader holds it.
    } catch (IOException e) {
      throw new JlitException("cannot lock " + path + ": " + IoErrors.describe(e), e);
    }
  }

  void unlock(long start) {
    FileLock lock = locksByStart.remove(start);
    try {
      if (lock != null) {
        lock.release();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** If the path no longer leads to the open file, moves these ranges to the one that it names. */
  void renew(Map<Long, Long> endsByStart) {
    if (fileKey != null && !fileKey.equals(currentKey())) {
      locksByStart.clear();
      try {
        if (channel != null) {
          channel.close();
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      open();
    }
    // Another run may have been trying a range at the last renewal.
    if (channel != null && locksByStart.size() < endsByStart.size()) {
      for (Map.Entry<Long, Long> range : endsByStart.entrySet()) {
        if (!locksByStart.containsKey(range.getKey())) {
          tryLock(range.getKey(), range.getValue());
        }
      }
    }
  }

  /** Null if there is no such file, or the system has no keys. */
  private @Nullable Object currentKey() {
    try {
      return Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS).fileKey();
    } catch (IOException e) {
      return null;
    }
  }

  private void open() {
    try {
      if (forEveryone && !Files.exists(path, NOFOLLOW_LINKS)) {
        createForEveryone();
      }
      // In a folder that all can write to, Linux refuses CREATE for another user's file.
      FileChannel opened =
          forEveryone
              ? FileChannel.open(path, WRITE, NOFOLLOW_LINKS)
              : FileChannel.open(path, CREATE, WRITE, NOFOLLOW_LINKS);
      channel = takesLocks(opened) ? opened : null;
      Object key = currentKey();
      fileKey = key != null ? key : fileKey;
    } catch (IOException e) {
      channel = null;
    }
  }

  /** Some network and container file systems do not. No name has the byte that this tries. */
  private static boolean takesLocks(FileChannel channel) {
    try {
      FileLock trial = channel.tryLock(Long.MAX_VALUE - 1, 1, false);
      if (trial != null) {
        trial.release();
      }
      return true;
    } catch (OverlappingFileLockException heldByAnotherClassLoader) {
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  /** The file appears only once everyone may write to it. */
  private void createForEveryone() throws IOException {
    Path draft = Files.createTempFile(Objects.requireNonNull(path.getParent()), "jlit", ".draft");
    try {
      draft.toFile().setWritable(true, false);
      Files.createLink(path, draft);
    } catch (FileAlreadyExistsException anotherRunWasFirst) {
      // That one serves as well.
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
