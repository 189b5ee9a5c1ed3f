package dev.jlit.runner.os.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;

/** Keeps the head and the tail of a stream, so that its memory is bounded however much comes. */
public final class Capture extends OutputStream {
  /** How many bytes a test's log keeps of each end of a stream. */
  public static final int LOG_BYTES = 256 * 1024;

  /** How many bytes are kept of each end of output that is wanted as data. */
  public static final int WHOLE_BYTES = 32 << 20;

  private int keep;
  private final ByteArrayOutputStream head = new ByteArrayOutputStream();
  private byte[] ring = new byte[0];
  private long afterHead;

  public Capture() {
    this(LOG_BYTES);
  }

  /** Keeps this many bytes of each end. */
  public Capture(int keep) {
    this.keep = keep;
  }

  /** Call before anything is written. */
  public void keepWhole() {
    keep = WHOLE_BYTES;
  }

  @Override
  public void write(int b) {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    int done = Math.min(length, keep - head.size());
    head.write(bytes, offset, done);
    if (done < length && ring.length == 0) {
      ring = new byte[keep];
    }
    while (done < length) {
      int at = (int) (afterHead % keep);
      int count = Math.min(length - done, keep - at);
      System.arraycopy(bytes, offset + done, ring, at, count);
      afterHead += count;
      done += count;
    }
  }

  /** Whether the middle of the stream was left out. */
  public boolean isCut() {
    return afterHead > keep;
  }

  /** What was kept, as UTF-8, with a line in place of what was not. */
  public String text() {
    if (afterHead == 0) {
      return head.size() == 0 ? "" : head.toString(UTF_8);
    }
    return new String(bytes(), UTF_8);
  }

  /** The same, not decoded. */
  public byte[] bytes() {
    ByteArrayOutputStream kept = new ByteArrayOutputStream();
    kept.writeBytes(head.toByteArray());
    if (afterHead <= keep) {
      kept.write(ring, 0, (int) afterHead);
    } else {
      int oldest = (int) (afterHead % keep);
      kept.writeBytes(("\n[... " + (afterHead - keep) + " bytes left out ...]\n").getBytes(UTF_8));
      kept.write(ring, oldest, keep - oldest);
      kept.write(ring, 0, oldest);
    }
    return kept.toByteArray();
  }
}
