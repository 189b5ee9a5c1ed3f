package dev.jlit.runner.os.process;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a whole stream: in memory while it is short, and then in a temporary file that has no name.
 * Writing never fails, so that a copy cannot disturb what it copies; reading then does.
 */
public final class StreamCopy extends OutputStream {
  private final int inMemory;
  private final long most;
  private final ByteArrayOutputStream memory = new ByteArrayOutputStream();
  private @Nullable FileChannel file;
  private @Nullable IOException failure;
  private long size;

  /** Past {@code most} bytes it keeps no more. */
  public StreamCopy(int inMemory, long most) {
    this.inMemory = inMemory;
    this.most = most;
  }

  @Override
  public void write(int b) {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    size += length;
    if (size <= inMemory) {
      memory.write(bytes, offset, length);
    } else if (failure == null && !isCut()) {
      try {
        if (file == null) {
          file =
              FileChannel.open(
                  Files.createTempFile("jlit-", ".copy"),
                  StandardOpenOption.READ,
                  StandardOpenOption.WRITE,
                  StandardOpenOption.DELETE_ON_CLOSE);
          append(file, ByteBuffer.wrap(memory.toByteArray()));
        }
        append(file, ByteBuffer.wrap(bytes, offset, length));
      } catch (IOException e) {
        failure = e;
      }
    }
  }

  /** How many bytes were written to it. */
  public long size() {
    return size;
  }

  /** Whether more came than it keeps. */
  public boolean isCut() {
    return size > most;
  }

  /** Only one such stream may be read at a time. Closing it leaves this open. */
  public InputStream openAt(long start) throws IOException {
    if (failure != null) {
      throw failure;
    }
    if (file == null) {
      return new ByteArrayInputStream(memory.toByteArray(), (int) start, memory.size());
    }
    return new FilterInputStream(Channels.newInputStream(file.position(start))) {
      @Override
      public void close() {}
    };
  }

  @Override
  public void close() {
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      failure = e;
    }
  }

  private static void append(FileChannel file, ByteBuffer bytes) throws IOException {
    for (long end = file.size(); bytes.hasRemaining(); ) {
      end += file.write(bytes, end);
    }
  }
}
