package dev.jlit.runner.os.warm;

import dev.jlit.runner.util.BulkInputStream;
import dev.jlit.runner.util.Interrupts;
import java.io.IOException;
import java.io.OutputStream;

/** The JVM's ends of a child's pipes. Java makes no stream of a descriptor's number. */
final class PipeEnds {
  private static final int CLOSED = -1;
  private static final int FIONREAD = 0x541B;
  private static final int MAX_BYTES = 64 << 10;

  private PipeEnds() {}

  /** For one thread at a time. An interrupt ends its wait for bytes. */
  static final class Reading extends BulkInputStream {
    private int descriptor;
    private int waiting;

    Reading(int descriptor) {
      this.descriptor = descriptor;
    }

    @Override
    public int available() throws IOException {
      NativeBlock block = NativeBlock.scratch();
      long count = block.room(1);
      Libc.call(Syscall.IOCTL, descriptor, FIONREAD, count);
      waiting = block.intAt(count);
      return waiting;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      if (length == 0) {
        return 0;
      }
      while (waiting <= 0
          && descriptor != CLOSED
          && !Libc.awaitReadable(descriptor, Libc.SLICE_NANOS)) {
        Interrupts.stopIfInterrupted();
      }
      Interrupts
          .stopIfInterrupted(); // A writer that never pauses must not keep the reader for ever.
      int wanted = Math.min(length, MAX_BYTES);
      NativeBlock block = NativeBlock.scratch(wanted);
      int count = (int) Libc.call(Syscall.READ, descriptor, block.start(), wanted);
      block.copy(block.start(), bytes, offset, count);
      waiting = Math.max(0, waiting - count);
      return count == 0 ? -1 : count;
    }

    @Override
    public void close() {
      descriptor = closed(descriptor);
    }
  }

  /** For one thread at a time. */
  static final class Writing extends OutputStream {
    private int descriptor;

    Writing(int descriptor) {
      this.descriptor = descriptor;
    }

    @Override
    public void write(int b) throws IOException {
      write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      for (int done = 0; done < length; ) {
        int count = Math.min(length - done, MAX_BYTES);
        long address = NativeBlock.scratch(count).bytes(bytes, offset + done, count);
        done += (int) Libc.call(Syscall.WRITE, descriptor, address, count);
      }
    }

    @Override
    public void close() {
      descriptor = closed(descriptor);
    }
  }

  /** A number that is closed twice may by then be another file's. */
  private static int closed(int descriptor) {
    if (descriptor != CLOSED) {
      Libc.close(descriptor);
    }
    return CLOSED;
  }
}
