package dev.jlit.runner.os.process;

import dev.jlit.runner.util.BulkInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Joins two commands of a pipeline, of which either may be a process or run on the pump's thread.
 *
 * <p>It never breaks, since under lit a producer gets no SIGPIPE: what a finished consumer did not
 * read is discarded. While its consumer runs, a full pipe holds the producer back; before that it
 * takes all that comes. Both discarding and taking have a limit.
 */
public final class Pipe {
  private static final int FULL_BYTES = 1 << 20;

  private static final int SENT_BYTES_KEPT = 32 << 10;

  private enum Consumer {
    WAITING,
    RUNNING,
    FINISHED
  }

  private final Pump pump;
  private final long limit;
  private final Spool spool;
  private final Capture sent = new Capture(SENT_BYTES_KEPT);
  private final Capture unread = new Capture();
  private final OutputStream writer = new Writer();
  private Consumer consumer = Consumer.WAITING;
  private @Nullable StreamCopy copy;
  private boolean producerFinished;
  private long discarded;

  Pipe(Pump pump, long limit, Spool spool) {
    this.spool = spool;
    this.pump = pump;
    this.limit = limit;
  }

  /** The producer's end. Closing it ends the consumer's input. */
  public OutputStream writer() {
    return writer;
  }

  /** The end for a consumer that now starts on the pump's thread, and closes it when finished. */
  public InputStream reader() {
    startConsumer();
    return new Reader();
  }

  /** The head and tail of what the consumer left. */
  public synchronized String unread() {
    return unread.text();
  }

  /** The head and tail of all that the producer wrote. */
  public synchronized String sent() {
    return sent.text();
  }

  /** From now on, all that the producer writes also goes there. */
  public synchronized void copyTo(StreamCopy target) {
    copy = target;
  }

  synchronized void startConsumer() {
    consumer = Consumer.RUNNING;
  }

  synchronized boolean isFull() {
    return consumer == Consumer.RUNNING && spool.size() >= FULL_BYTES;
  }

  synchronized long size() {
    return spool.size();
  }

  synchronized void put(byte[] bytes, int offset, int length) throws IOException {
    sent.write(bytes, offset, length);
    if (copy != null) {
      copy.write(bytes, offset, length);
    }
    if (consumer == Consumer.FINISHED) {
      unread.write(bytes, offset, length);
      discarded += length;
    } else if (length > 0) {
      spool.put(bytes, offset, length);
      notifyAll();
    }
    if (discarded + spool.size() > limit) {
      throw pump.overflow(
          "a command wrote more than "
              + (limit >> 20)
              + " MiB that the next command of its pipeline did not read");
    }
  }

  /** Takes what is there: 0 bytes if there is nothing yet, and -1 at the end. */
  synchronized int poll(byte[] bytes, int offset, int length) throws IOException {
    int count = spool.take(bytes, offset, length);
    return count == 0 && (producerFinished || consumer == Consumer.FINISHED) ? -1 : count;
  }

  /** Like {@link #poll}, but waits. Not for the pump's thread, which would wait for itself. */
  synchronized int take(byte[] bytes) throws IOException, InterruptedException {
    int count;
    while ((count = poll(bytes, 0, bytes.length)) == 0) {
      wait();
    }
    return count;
  }

  synchronized void finishProducer() {
    producerFinished = true;
    notifyAll();
  }

  synchronized void finishConsumer() throws IOException {
    if (spool.size() > 0) {
      byte[] buffer = new byte[(int) Math.min(spool.size(), Pump.BUFFER_BYTES)];
      for (int count; (count = spool.take(buffer, 0, buffer.length)) > 0; ) {
        unread.write(buffer, 0, count);
      }
    }
    release();
  }

  synchronized void release() throws IOException {
    consumer = Consumer.FINISHED;
    notifyAll();
    spool.close();
  }

  /** A child's output goes straight to {@link #put}: the pump asks {@link #isFull} first. */
  final class Writer extends OutputStream {
    Pipe pipe() {
      return Pipe.this;
    }

    @Override
    public void write(int b) throws IOException {
      write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      Objects.checkFromIndexSize(offset, length, bytes.length);
      pump.refuseIfStopped();
      put(bytes, offset, length);
      while (isFull()) {
        pump.step();
      }
    }

    @Override
    public void close() {
      finishProducer();
    }
  }

  private final class Reader extends BulkInputStream {

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      Objects.checkFromIndexSize(offset, length, bytes.length);
      if (length == 0) {
        return 0;
      }
      pump.refuseIfStopped();
      int count;
      while ((count = poll(bytes, offset, length)) == 0) {
        pump.step();
      }
      return count;
    }

    @Override
    public int available() {
      return (int) Math.min(size(), Integer.MAX_VALUE);
    }

    @Override
    public void close() throws IOException {
      finishConsumer();
    }
  }
}
