package dev.jlit.runner.os.process;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Named pipes for the output that a process sends down a pipeline. The JDK closes its own pipes as
 * soon as the process exits, which loses what a background child of it prints later, and so could
 * let a CHECK-NOT pass. One pool serves a whole run, since making a pipe takes a process.
 */
final class Fifos {
  private static final int LARGEST_BATCH = 64;

  private final TemporaryFolder folder;
  private final List<String> suffixes;
  private final Deque<Path> idle = new ArrayDeque<>();
  private int batchSize = 4;

  /** Beside each pipe, there is another for each of the suffixes. */
  Fifos(TemporaryFolder folder, List<String> suffixes) {
    this.folder = folder;
    this.suffixes = suffixes;
  }

  /** Null on Windows, which has none. Elsewhere no verdict is better than one on lost output. */
  @Nullable Fifo open() throws IOException {
    if (Programs.WINDOWS) {
      return null;
    }
    return new Fifo(take());
  }

  synchronized Path take() throws IOException {
    while (!idle.isEmpty() && !isFifo(idle.getFirst())) {
      idle.pop();
    }
    if (idle.isEmpty()) {
      makeBatch();
    }
    return idle.pop();
  }

  private void makeBatch() throws IOException {
    List<Path> batch = new ArrayList<>();
    List<String> argv = new ArrayList<>(List.of("mkfifo"));
    batchSize = Math.min(2 * batchSize, LARGEST_BATCH);
    for (int i = 0; i < batchSize; i++) {
      batch.add(folder.newPath());
      argv.add(batch.get(i).toString());
      for (String suffix : suffixes) {
        argv.add(batch.get(i) + suffix);
      }
    }
    Path place = batch.get(0).resolveSibling("");
    Map<String, String> path = Map.of("PATH", Programs.standardPath());
    Capture said = new Capture();
    try (Pump pump = new Pump(new ProcessScope())) {
      Launch launch = Launch.of(argv, place, path, Launch.Streams.MERGED_PIPES);
      if (pump.runAlone(launch, said, said) != 0) {
        throw new IOException(said.text().lines().findFirst().orElse("mkfifo was stopped"));
      }
    } catch (InterruptedIOException cancelled) {
      throw cancelled;
    } catch (IOException e) {
      throw new FileSystemException(
          place.toString(), null, "a pipeline needs a named pipe in TMPDIR, but " + e.getMessage());
    }
    idle.addAll(batch);
  }

  private synchronized void giveBack(Path path) {
    idle.push(path);
  }

  /** A test may have emptied its TMPDIR. */
  private static boolean isFifo(Path path) {
    try {
      return Files.readAttributes(path, BasicFileAttributes.class).isOther();
    } catch (IOException e) {
      return false;
    }
  }

  /** The reading end of one pipe. */
  final class Fifo implements AutoCloseable {
    private final Path path;
    private final FileInputStream reader;
    private boolean ended;

    private Fifo(Path path) throws IOException {
      this.path = path;
      // Opening one end alone waits for the other.
      RandomAccessFile bothEnds = new RandomAccessFile(path.toFile(), "rw");
      try (bothEnds) {
        reader = new FileInputStream(path.toFile());
      }
    }

    File file() {
      return path.toFile();
    }

    FileInputStream reader() {
      return reader;
    }

    /** Waits for bytes, or an interrupt; -1 once every writer has gone. */
    int await(byte[] buffer) throws IOException {
      int count = reader.getChannel().read(ByteBuffer.wrap(buffer));
      ended = count < 0;
      return count;
    }

    /** A pipe that something may still write to is not used again. */
    @Override
    public void close() throws IOException {
      reader.close();
      if (ended) {
        ended = false;
        giveBack(path);
      }
    }
  }
}
