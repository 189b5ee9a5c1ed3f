package dev.jlit.runner.os.process;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/**
 * A file name through which several commands in turn write to one {@link Pipe}. It is a named pipe,
 * or on Windows a file that is passed on at the end.
 */
public final class PipeFile implements AutoCloseable {
  private final Pipe pipe;
  private final File file;
  private final Fifos.@Nullable Fifo fifo;

  /** Keeps the input from ending between two commands. */
  private final @Nullable RandomAccessFile keeper;

  private final Thread copier = new Thread(this::copy, "jlit-inlet");
  private volatile @Nullable IOException fault;

  public PipeFile(Pipe pipe, ProcessScope scope) throws IOException {
    this.pipe = pipe;
    TemporaryFolder folder = scope.temporaryFolder().annex();
    fifo = folder.fifos().open();
    file = fifo == null ? folder.newFile().toFile() : fifo.file();
    keeper = fifo == null ? null : new RandomAccessFile(file, "rw");
    copier.setDaemon(true);
    copier.start();
  }

  /** To be opened for appending. */
  public File file() {
    return file;
  }

  /** Waits until the last writer has gone, background children included. */
  public void finish() throws IOException {
    if (keeper == null) {
      try (InputStream written = new FileInputStream(file)) {
        written.transferTo(pipe.writer());
      }
      return;
    }
    keeper.close();
    try {
      copier.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    }
    IOException failure = fault;
    if (failure != null) {
      throw failure;
    }
  }

  @Override
  public void close() throws IOException {
    if (keeper == null || fifo == null) {
      Files.deleteIfExists(file.toPath());
    } else {
      keeper.close();
      fifo.close();
    }
  }

  private void copy() {
    if (fifo == null || keeper == null) {
      return;
    }
    byte[] buffer = new byte[Pump.BUFFER_BYTES];
    try {
      for (int count = fifo.await(buffer); count >= 0; count = fifo.await(buffer)) {
        pipe.put(buffer, 0, count);
      }
    } catch (IOException e) {
      fault = e;
      file.delete();
      try {
        close(); // Writers would wait for ever for a reader.
      } catch (IOException alsoFailed) {
        e.addSuppressed(alsoFailed);
      }
    }
  }
}
