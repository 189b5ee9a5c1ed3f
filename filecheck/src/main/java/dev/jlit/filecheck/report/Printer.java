package dev.jlit.filecheck.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;

/** Buffered output of bytes, with styles if colour is on. */
public final class Printer {
  private final OutputStream out;
  private final boolean color;
  private final long limit;
  private final byte[] buffer = new byte[8192];
  private int buffered;
  private long flushed;

  /** A printer that prints everything. */
  public Printer(OutputStream out, boolean color) {
    this(out, color, Long.MAX_VALUE);
  }

  /** A printer whose users stop soon after a number of bytes. */
  public Printer(OutputStream out, boolean color, long limit) {
    this.out = out;
    this.color = color;
    this.limit = limit;
  }

  /** Whether it is pointless to print more: the limit is reached, or the thread is interrupted. */
  public boolean isDone() {
    return flushed + buffered >= limit || Thread.currentThread().isInterrupted();
  }

  public void flush() throws IOException {
    out.write(buffer, 0, buffered);
    out.flush();
    flushed += buffered;
    buffered = 0;
  }

  boolean hasColor() {
    return color;
  }

  void print(int b) throws IOException {
    if (buffered == buffer.length) {
      flush();
    }
    buffer[buffered++] = (byte) b;
  }

  void print(byte[] bytes, int start, int end) throws IOException {
    for (int at = start; at < end; at++) {
      print(bytes[at]);
    }
  }

  void print(String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    print(bytes, 0, bytes.length);
  }

  void print(Style style, String text) throws IOException {
    style(style);
    print(text);
    style(Style.PLAIN);
  }

  void repeat(char c, int count) throws IOException {
    for (int i = 0; i < count; i++) {
      print(c);
    }
  }

  void style(Style style) throws IOException {
    if (color) {
      print(style.escape());
    }
  }
}
