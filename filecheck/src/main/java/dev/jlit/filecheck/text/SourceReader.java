package dev.jlit.filecheck.text;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;

/** Reads a stream into one array, in canonical form, and never holds a large text twice. */
public final class SourceReader {
  /** The size of the largest text, in bytes. */
  public static final int MAX_BYTES = 2_000_000_000;

  /** A stream of unknown size goes through a temporary file once it is larger than this. */
  private static final int SPILL_BYTES = 32 << 20;

  /** Small enough to be still in the processor's cache when it is canonicalised. */
  private static final int PIECE_BYTES = 64 << 10;

  /** So much of a large input is read while its array is allocated, and gets the code compiled. */
  private static final int HEAD_BYTES = 4 << 20;

  private static final int FIRST_BYTES = 4 << 10;

  private SourceReader() {}

  /**
   * Reads a stream to its end, and leaves it open.
   *
   * @throws IOException also if the text is too large, or the thread is interrupted
   */
  public static Source read(String name, InputStream in, boolean strictWhitespace)
      throws IOException {
    int size = in.available();
    requireWithinLimit(size);
    LargeInput large =
        in instanceof LargeInput begun
            ? begun
            : size >= LargeInput.MIN_BYTES ? new LargeInput(in, size) : null;
    // One spare byte lets the last read report the end without the array having to grow.
    byte[] bytes = allocate(large != null ? HEAD_BYTES : Math.max(FIRST_BYTES, size + 1L));
    int length = fill(in, bytes, 0, strictWhitespace);
    if (large != null && length == bytes.length) {
      bytes = copiedInto(large.awaitArray(), bytes);
      length = fill(in, bytes, length, strictWhitespace);
    }
    while (length == bytes.length) {
      if (length >= SPILL_BYTES) {
        return readThroughFile(name, bytes, in, strictWhitespace);
      }
      bytes = enlarged(bytes, 2L * length);
      length = fill(in, bytes, length, strictWhitespace);
    }
    return new Source(name, bytes, length);
  }

  /** Reads a stream to its end without changing a byte, or fails if it has more than a limit. */
  public static Source readRaw(String name, InputStream in, int limit) throws IOException {
    byte[] bytes = allocate(Math.min(limit, in.available()) + 1L);
    int length = 0;
    for (int count = 0; count >= 0; count = readPiece(in, bytes, length)) {
      length += count;
      if (length > limit) {
        throw new IOException("it is larger than the limit of " + (limit >> 20) + " MB");
      }
      if (length == bytes.length) {
        bytes = enlarged(bytes, Math.min(limit + 1L, Math.max(FIRST_BYTES, 2L * length)));
      }
    }
    return new Source(name, bytes, length);
  }

  /** The canonical form of a text, which is left as it is. */
  public static Source canonical(Source text, boolean strictWhitespace) {
    byte[] bytes = Arrays.copyOf(text.bytes(), text.length());
    Canonicalizer canonical = new Canonicalizer(bytes, 0, strictWhitespace);
    canonical.append(0, bytes.length);
    return new Source(text.name(), bytes, canonical.length());
  }

  /** Growing an array needs room for the old and the new one; a file tells the size first. */
  private static Source readThroughFile(
      String name, byte[] head, InputStream rest, boolean strictWhitespace) throws IOException {
    try (SeekableByteChannel file = openTemporaryFile()) {
      OutputStream out = Channels.newOutputStream(file);
      byte[] piece = new byte[PIECE_BYTES];
      long size = 0;
      for (int count = readPiece(rest, piece, 0); count >= 0; count = readPiece(rest, piece, 0)) {
        size += count;
        requireWithinLimit(head.length + size);
        out.write(piece, 0, count);
      }
      byte[] bytes = enlarged(head, head.length + size + 1);
      InputStream in = Channels.newInputStream(file.position(0));
      return new Source(name, bytes, fill(in, bytes, head.length, strictWhitespace));
    }
  }

  private static SeekableByteChannel openTemporaryFile() throws IOException {
    String wanted = System.getenv().getOrDefault("TMPDIR", "");
    Path folder = Path.of(wanted.isEmpty() ? System.getProperty("java.io.tmpdir") : wanted);
    try {
      return Files.newByteChannel(
          Files.createTempFile(folder, "filecheck", ".input"),
          StandardOpenOption.READ,
          StandardOpenOption.WRITE,
          StandardOpenOption.DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw new IOException("a pipe this large needs a temporary file, but got " + e, e);
    }
  }

  /** Extends a canonical text until the stream ends or the array is full; returns its length. */
  private static int fill(InputStream in, byte[] bytes, int start, boolean strictWhitespace)
      throws IOException {
    boolean large = bytes.length - start >= LargeInput.MIN_BYTES;
    int length = large ? fillInParallel(in, bytes, start, strictWhitespace) : start;
    Canonicalizer canonical = new Canonicalizer(bytes, length, strictWhitespace);
    while (length < bytes.length) {
      int count = readPiece(in, bytes, length);
      if (count < 0) {
        break;
      }
      canonical.append(length, length + count);
      length = canonical.length();
    }
    return length;
  }

  /** As {@link #fill}, but the array counts as full before its text has shrunk. */
  private static int fillInParallel(
      InputStream in, byte[] bytes, int start, boolean strictWhitespace) throws IOException {
    try (var canonical = new ParallelCanonicalizer(bytes, start, strictWhitespace)) {
      canonical.startHelpers();
      int end = start;
      while (end < bytes.length) {
        int count = readPiece(in, bytes, end);
        if (count < 0) {
          break;
        }
        canonical.arrived(end, end + count);
        end += count;
      }
      return canonical.finish(end);
    }
  }

  private static byte[] enlarged(byte[] bytes, long size) throws IOException {
    return copiedInto(allocate(size), bytes);
  }

  private static byte[] copiedInto(byte[] larger, byte[] bytes) {
    System.arraycopy(bytes, 0, larger, 0, bytes.length);
    return larger;
  }

  private static int readPiece(InputStream in, byte[] bytes, int offset) throws IOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("interrupted");
    }
    return in.read(bytes, offset, Math.min(PIECE_BYTES, bytes.length - offset));
  }

  static byte[] allocate(long size) throws IOException {
    requireWithinLimit(size - 1);
    try {
      return new byte[(int) size];
    } catch (OutOfMemoryError e) {
      throw new IOException(
          "its " + (size >> 20) + " MB do not fit in the Java heap; raise the limit with -Xmx", e);
    }
  }

  private static void requireWithinLimit(long size) throws IOException {
    if (size > MAX_BYTES) {
      throw new IOException("it is larger than the limit of 2 GB");
    }
  }
}
