package dev.jlit.runner.schedule;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.IoErrors;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Named resources that one holder has at a time, in this process or in any other. A holder has some
 * bytes of a shared, empty file, at an offset that is the hash of the name. The system frees them
 * if the process dies.
 */
final class MachineLocks {
  /** How many units a name has when it is leased in parts. */
  static final long UNITS = 1L << 34;

  private static final MachineLocks OF_USER = new MachineLocks(userFile(), false);

  /** Opened only by a run that leases a device. */
  private static final class Everyones {
    static final MachineLocks LOCKS = new MachineLocks(folder().resolve("jlit.gpu-locks"), true);
  }

  private final Path file;

  /** Never closed: closing any descriptor of a file drops all of the process's locks on it. */
  private final @Nullable FileChannel channel;

  /** The start and the end of each range that this process holds. */
  private final TreeMap<Long, Long> heldHere = new TreeMap<>();

  private final class Held implements Lease {
    private final long start;
    private final @Nullable FileLock range;

    Held(long start, long length, @Nullable FileLock range) {
      this.start = start;
      this.range = range;
      heldHere.put(start, start + length);
    }

    @Override
    public void close() {
      release(start, range);
    }
  }

  private MachineLocks(Path file, boolean forEveryone) {
    this.file = file;
    FileChannel opened = open(file, forEveryone);
    channel = opened != null && takesLocks(opened) ? opened : null;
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
  boolean areShared() {
    return channel != null;
  }

  Path file() {
    return file;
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
    try {
      FileLock range = channel == null ? null : channel.tryLock(start, length, false);
      return range != null || channel == null ? new Held(start, length, range) : null;
    } catch (OverlappingFileLockException e) {
      return null; // A copy of this class in another class loader holds it.
    } catch (IOException e) {
      throw new JlitException("cannot lock " + file + ": " + IoErrors.describe(e), e);
    }
  }

  private synchronized void release(long start, @Nullable FileLock range) {
    heldHere.remove(start);
    try {
      if (range != null) {
        range.release();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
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
  static Path folder() {
    return Path.of(
        new File("/dev/shm").canWrite() ? "/dev/shm" : System.getProperty("java.io.tmpdir"));
  }

  private static Path userFile() {
    String user = System.getProperty("user.name").replace('/', '_').replace('\\', '_');
    return folder().resolve("jlit-" + user + ".lock");
  }

  /** FNV-1a, cut to a valid offset. */
  private static long offset(String name) {
    long hash = 0xcbf29ce484222325L;
    for (int i = 0; i < name.length(); i++) {
      hash = (hash ^ name.charAt(i)) * 0x100000001b3L;
    }
    return hash >>> 2;
  }

  private static @Nullable FileChannel open(Path file, boolean forEveryone) {
    try {
      if (!forEveryone) {
        return FileChannel.open(file, CREATE, WRITE, NOFOLLOW_LINKS);
      }
      if (!Files.exists(file, NOFOLLOW_LINKS)) {
        createForEveryone(file);
      }
      // In a folder that all can write to, Linux refuses CREATE for another user's file.
      return FileChannel.open(file, WRITE, NOFOLLOW_LINKS);
    } catch (IOException e) {
      return null;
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
  private static void createForEveryone(Path file) throws IOException {
    Path draft = Files.createTempFile(folder(), "jlit", ".draft");
    try {
      draft.toFile().setWritable(true, false);
      Files.createLink(file, draft);
    } catch (FileAlreadyExistsException anotherRunWasFirst) {
      // That one serves as well.
    } finally {
      Files.delete(draft);
    }
  }
}
