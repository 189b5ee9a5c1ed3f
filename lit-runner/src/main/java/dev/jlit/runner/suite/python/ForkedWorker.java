package dev.jlit.runner.suite.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import dev.jlit.runner.os.process.TemporaryFolder;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A fork of the Python that loaded the configs, with a named pipe in each direction. */
final class ForkedWorker implements Worker {
  private static final int PIECE_BYTES = 64 << 10;

  private final PythonBridge bridge;
  private final int pid;
  private final OutputStream requests;

  /** Unlike a stream, a channel stops reading when it is closed or its thread is interrupted. */
  private final FileChannel replies;

  private final ByteBuffer piece = ByteBuffer.allocate(PIECE_BYTES);
  private @Nullable JsonObject ending;

  private ForkedWorker(PythonBridge bridge, int pid, OutputStream requests, FileChannel replies) {
    this.bridge = bridge;
    this.pid = pid;
    this.requests = requests;
    this.replies = replies;
  }

  static ForkedWorker start(PythonBridge bridge, TemporaryFolder folder) throws IOException {
    Path stem = Objects.requireNonNull(folder.annex().newFifos());
    File down = new File(stem + ".in");
    File up = new File(stem + ".out");
    JsonObject request = Json.request("fork");
    request.addProperty("requests", down.getPath());
    request.addProperty("replies", up.getPath());
    // Opening one end of a pipe alone would wait for the other.
    RandomAccessFile bothDown = new RandomAccessFile(down, "rw");
    try (bothDown) {
      RandomAccessFile bothUp = new RandomAccessFile(up, "rw");
      try (bothUp) {
        JsonObject reply = bridge.order(request);
        if (reply == null || reply.has("error")) {
          throw new IOException(
              reply == null
                  ? "the process that held the configs has ended"
                  : reply.get("error").getAsString());
        }
        int pid = reply.get("pid").getAsInt();
        return new ForkedWorker(
            bridge, pid, new FileOutputStream(down), FileChannel.open(up.toPath()));
      }
    }
  }

  @Override
  public void send(JsonObject message) {
    try {
      requests.write(Json.line(message));
    } catch (IOException ended) {
      // Reading tells of that.
    }
  }

  /** The two sides take turns, so the pipe never holds more than one line. */
  @Override
  public JsonObject receive() throws InterruptedException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    try {
      while (replies.read(piece.clear()) > 0) {
        line.write(piece.array(), 0, piece.position());
        if (piece.get(piece.position() - 1) == '\n') {
          return bridge.read(line.toString(UTF_8));
        }
      }
    } catch (IOException closed) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
    }
    return end("bury");
  }

  @Override
  public void kill() {
    end("kill");
  }

  @Override
  public void hangUp() {
    try (requests) {
      replies.close();
    } catch (IOException nothingBuffered) {
      // They are closed all the same.
    }
  }

  private synchronized JsonObject end(String operation) {
    if (ending == null) {
      JsonObject request = Json.request(operation);
      request.addProperty("pid", pid);
      ending = Objects.requireNonNullElseGet(bridge.order(request), Worker::lost);
      hangUp();
    }
    return ending;
  }
}
