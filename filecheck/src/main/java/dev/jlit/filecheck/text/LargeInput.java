package dev.jlit.filecheck.text;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * A large stream, whose array another thread allocates from the moment that it is opened. Getting
 * that much memory takes longer than filling it, so other work is best done meanwhile.
 */
public final class LargeInput extends FilterInputStream {
  /** From this size on, other threads save more than they cost. */
  public static final int MIN_BYTES = 16 << 20;

  private final long size;
  private final Helper allocator = new Allocator();
  private byte @Nullable [] array;

  /** Takes over a stream of which so many bytes are left. */
  public LargeInput(InputStream in, long bytesLeft) {
    super(in);
    size = bytesLeft + 1;
    allocator.offer();
  }

  /** An array with room for the stream and a spare byte. */
  byte[] awaitArray() throws IOException {
    allocator.await();
    return array != null ? array : SourceReader.allocate(size);
  }

  private final class Allocator extends Helper {
    @Override
    void help() throws IOException {
      array = SourceReader.allocate(size);
    }
  }
}
