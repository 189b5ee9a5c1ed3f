package dev.jlit.runner.os.process;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayDeque;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A queue of bytes. What does not fit in memory waits in a temporary file, behind the rest. */
final class Spool {
  private static final int MEMORY_BYTES = 4 << 20;
  private static final int CHUNK_OVERHEAD_BYTES = 64;

  private final ArrayDeque<ByteBuffer> chunks = new ArrayDeque<>();
  private final ProcessScope scope;
  private int inMemory;
  private @Nullable FileChannel file;
  private long fileStart;
  private long fileEnd;

  Spool(ProcessScope scope) {
    this.scope = scope;
  }

  long size() {
    return inMemory + fileEnd - fileStart;
  }

  void put(byte[] bytes, int offset, int length) throws IOException {
    long cost = (long) inMemory + length + (long) chunks.size() * CHUNK_OVERHEAD_BYTES;
    if (fileStart == fileEnd && cost <= MEMORY_BYTES) {
      chunks.add(ByteBuffer.wrap(Arrays.copyOfRange(bytes, offset, offset + length)));
      inMemory += length;
      return;
    }
    if (file == null) {
      file = FileChannel.open(scope.temporaryFolder().newFile(), READ, WRITE, DELETE_ON_CLOSE);
    }
    // In slices, since a channel copies each through a direct buffer that the thread then keeps.
    for (int done = 0; done < length; ) {
      int slice = Math.min(length - done, Pump.BUFFER_BYTES);
      int count = file.write(ByteBuffer.wrap(bytes, offset + done, slice), fileEnd);
      fileEnd += count;
      done += count;
    }
  }

  /** Moves up to {@code length} bytes out, and returns how many. */
  int take(byte[] bytes, int offset, int length) throws IOException {
    int done = 0;
    while (done < length && !chunks.isEmpty()) {
      ByteBuffer chunk = chunks.getFirst();
      int count = Math.min(length - done, chunk.remaining());
      chunk.get(bytes, offset + done, count);
      if (!chunk.hasRemaining()) {
        chunks.removeFirst();
      }
      inMemory -= count;
      done += count;
    }
    if (done > 0 || file == null || fileStart == fileEnd) {
      return done;
    }
    int slice = (int) Math.min(Math.min(length, Pump.BUFFER_BYTES), fileEnd - fileStart);
    int count = file.read(ByteBuffer.wrap(bytes, offset, slice), fileStart);
    fileStart += count;
    if (fileStart == fileEnd) {
      fileStart = 0;
      fileEnd = 0;
    }
    return count;
  }

  void close() throws IOException {
    chunks.clear();
    inMemory = 0;
    fileStart = fileEnd;
    if (file != null) {
      file.close();
    }
  }
}
