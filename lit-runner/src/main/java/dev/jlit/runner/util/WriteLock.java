package dev.jlit.runner.util;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.function.Supplier;

/**
 * Makes the writers of one file take turns, across threads and processes.
 *
 * <p>The lock is on a second file, which its holder removes. The file itself will not do: a rename
 * replaces it, and POSIX drops a process's lock when any of its readers closes the file.
 */
final class WriteLock {
  private WriteLock() {}

  /** Runs the action once no other holds the lock of {@code file}, a real path. It cannot nest. */
  static synchronized <T> T holding(Path file, Supplier<T> action) throws IOException {
    Path lock = lockFileOf(file);
    while (true) {
      try (FileChannel held = FileChannel.open(lock, CREATE, WRITE, NOFOLLOW_LINKS)) {
        lock.toFile().setWritable(true, false); // Another user may be next.
        if (!acquire(held)) {
          return runAndRemove(action, lock);
        }
        try (FileChannel present = FileChannel.open(lock, WRITE, NOFOLLOW_LINKS)) {
          if (isHeldByThisProcess(present)) {
            return runAndRemove(action, lock);
          }
        } catch (NoSuchFileException removedByItsLastHolder) {
          // The next round makes a new one.
        }
      }
    }
  }

  /** Waits for the lock. False if the file system has none, as on some clusters. */
  private static boolean acquire(FileChannel channel) throws IOException {
    // An earlier interrupt was meant for the run, whose reports are still due.
    boolean wasInterrupted = Thread.interrupted();
    try {
      channel.lock();
      return true;
    } catch (IOException e) {
      if (!channel.isOpen()) {
        throw new IOException("interrupted while another run was writing it", e);
      }
      return false;
    } finally {
      if (wasInterrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** The only way in which Java tells that two channels lead to one file. */
  private static boolean isHeldByThisProcess(FileChannel channel) throws IOException {
    try {
      channel.tryLock();
      return false;
    } catch (OverlappingFileLockException same) {
      return true;
    }
  }

  private static <T> T runAndRemove(Supplier<T> action, Path lock) {
    try {
      return action.get();
    } finally {
      lock.toFile().delete();
    }
  }

  /** Beside the file, unless it has several names or its folder is closed to us. */
  private static Path lockFileOf(Path file) throws IOException {
    boolean isWrittenInPlace =
        Files.exists(file)
            && AtomicFile.isUnix(file)
            && (!Files.isWritable(file.resolveSibling(""))
                || (int) Files.getAttribute(file, "unix:nlink") > 1);
    if (isWrittenInPlace) {
      String name = ".jlit-lock-" + Files.getAttribute(file, "unix:ino");
      return Path.of(System.getProperty("java.io.tmpdir"), name);
    }
    // The name itself may be too long to add to.
    int name = String.valueOf(file.getFileName()).hashCode();
    return file.resolveSibling(".jlit-lock-" + HexFormat.of().toHexDigits(name));
  }
}
