package dev.jlit.runner.util;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.jlit.runner.support.JlitException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.RandomAccessFile;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Replaces a file's content and nothing else about it. A failure leaves the old content.
 *
 * <p>The new content is renamed into place, so that a reader or a crash never sees a part. Where
 * that would cut a hard link or change the owner, or the file is mounted or its folder read-only,
 * the finished content is copied over the old.
 */
public final class AtomicFile {
  /** Produces a file's text. */
  @FunctionalInterface
  public interface Text {
    void writeTo(Writer out) throws IOException;

    /** Writes UTF-8, and leaves the stream open. */
    default void encodeTo(OutputStream out) throws IOException {
      Writer writer = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
      writeTo(writer);
      writer.flush();
    }
  }

  @FunctionalInterface
  private interface Bytes {
    void writeTo(OutputStream out) throws IOException;
  }

  /** These may lead to a log that the user's shell has opened. */
  private static final List<String> DESCRIPTORS =
      List.of("/dev/stdout", "/dev/stderr", "/dev/fd", "/proc");

  private static final int ANY_WRITE_PERMISSION = 0222;
  private static final int COPY_BYTES = 64 << 10;

  private AtomicFile() {}

  /** Throws {@link JlitException} now if {@link #write} would fail later. */
  public static void requireWritable(Path file) {
    if (Files.isDirectory(file)) {
      throw new JlitException("cannot write " + file + ": it is a folder");
    }
    Path folder = file.toAbsolutePath().resolveSibling("");
    if (!Files.isDirectory(folder)) {
      throw new JlitException("cannot write " + file + ": there is no folder " + folder);
    }
    try {
      if (!isStream(file)) {
        Files.delete(newDraft(target(file)));
      }
    } catch (IOException e) {
      throw failure(file, e);
    }
  }

  /** Writes UTF-8. Throws {@link JlitException}, also for a read-only file. */
  public static void write(Path file, Text text) {
    put(file, text::encodeTo, isStream(file));
  }

  /** Throws {@link JlitException}, also for a read-only file. */
  public static void write(Path file, byte[] content) {
    put(file, out -> out.write(content), isStream(file));
  }

  /**
   * Runs an action that reads and writes the file, while no other run of jlit does so. Calls cannot
   * nest. Throws {@link JlitException}.
   */
  public static <T> T inTurn(Path file, Supplier<T> action) {
    try {
      return isStream(file) ? action.get() : WriteLock.holding(target(file), action);
    } catch (IOException e) {
      throw failure(file, e);
    }
  }

  /** Adds to a file that others write to as well. Throws {@link JlitException}. */
  public static void append(Path file, Text text) {
    put(file, text::encodeTo, true);
  }

  /** Whether writing adds to what the file holds, since it is a device, a pipe or a descriptor. */
  public static boolean isStream(Path file) {
    Path absolute = file.toAbsolutePath().normalize();
    return Files.exists(file)
        && (!Files.isRegularFile(file) || DESCRIPTORS.stream().anyMatch(absolute::startsWith));
  }

  private static void put(Path file, Bytes content, boolean append) {
    try {
      if (append) {
        try (OutputStream out = Files.newOutputStream(file, CREATE, APPEND)) {
          content.writeTo(out);
        }
      } else {
        replace(target(file), content);
      }
    } catch (IOException e) {
      throw failure(file, e);
    }
  }

  private static void replace(Path file, Bytes content) throws IOException {
    Path draft = newDraft(file);
    try {
      boolean canStandIn = !Files.exists(file) || copyIdentity(file, draft);
      try (OutputStream out = Files.newOutputStream(draft, WRITE)) {
        content.writeTo(out);
      }
      if (!canStandIn || !rename(draft, file)) {
        overwrite(file, draft);
      }
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** An empty file for the new content. */
  private static Path newDraft(Path file) throws IOException {
    boolean exists = Files.exists(file);
    if (exists && isReadOnly(file)) {
      throw new IOException("it is read-only");
    }
    String name = ".jlit-" + ProcessHandle.current().pid() + "-" + System.nanoTime();
    return exists && !Files.isWritable(file.resolveSibling(""))
        ? Files.createTempFile(name, null)
        : Files.createFile(file.resolveSibling(name));
  }

  /** The mode counts even for root, whom the system would let write. */
  private static boolean isReadOnly(Path file) throws IOException {
    return !Files.isWritable(file)
        || (isUnix(file)
            && ((int) Files.getAttribute(file, "unix:mode") & ANY_WRITE_PERMISSION) == 0);
  }

  /** Returns whether nothing but its content now tells the draft from the file. */
  private static boolean copyIdentity(Path file, Path draft) throws IOException {
    if (!isUnix(file)) {
      return true;
    }
    Map<String, Object> old = Files.readAttributes(file, "unix:mode,uid,gid,nlink");
    try {
      for (String attribute : List.of("mode", "gid", "uid")) {
        Files.setAttribute(draft, "unix:" + attribute, old.get(attribute));
      }
    } catch (IOException notOursToGiveAway) {
      return false;
    }
    return Integer.valueOf(1).equals(old.get("nlink"));
  }

  private static boolean rename(Path draft, Path file) throws IOException {
    try {
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      return true;
    } catch (IOException e) {
      if (!Files.exists(file)) {
        throw e;
      }
      return false;
    }
  }

  /**
   * The file grows first, so that a full disk is found while the old content is whole. A channel
   * will not do, since an interrupt would close it halfway.
   */
  private static void overwrite(Path file, Path draft) throws IOException {
    try (RandomAccessFile from = new RandomAccessFile(draft.toFile(), "r");
        RandomAccessFile to = new RandomAccessFile(file.toFile(), "rw")) {
      long oldSize = to.length();
      try {
        copy(from, to, oldSize);
      } catch (IOException full) {
        to.setLength(oldSize);
        throw full;
      }
      copy(from, to, 0);
      to.setLength(from.length());
    }
  }

  private static void copy(RandomAccessFile from, RandomAccessFile to, long start)
      throws IOException {
    from.seek(start);
    to.seek(start);
    byte[] buffer = new byte[COPY_BYTES];
    for (int count = from.read(buffer); count >= 0; count = from.read(buffer)) {
      to.write(buffer, 0, count);
    }
  }

  /** A symbolic link stays, and the file behind it changes or is made. */
  private static Path target(Path file) throws IOException {
    if (Files.notExists(file)) {
      return Files.isSymbolicLink(file)
          ? target(file.resolveSibling(Files.readSymbolicLink(file)))
          : file.toAbsolutePath();
    }
    return file.toRealPath();
  }

  static boolean isUnix(Path file) {
    return file.getFileSystem().supportedFileAttributeViews().contains("unix");
  }

  private static JlitException failure(Path file, IOException cause) {
    return new JlitException("cannot write " + file + ": " + IoErrors.describe(cause), cause);
  }
}
