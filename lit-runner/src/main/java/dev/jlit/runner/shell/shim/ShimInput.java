package dev.jlit.runner.shell.shim;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.util.BulkInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The standard input of a shim. It is taken only on the first read, since a tool that reads none
 * must leave it to whatever runs next.
 */
final class ShimInput extends BulkInputStream {
  private final long pid;
  private final ShimPipes pipes;
  private final InputStream request;
  private final OutputStream reply;
  private final OutputStream copy;
  private @Nullable InputStream source;

  /** All that is read also goes to {@code copy}. */
  ShimInput(long pid, ShimPipes pipes, InputStream request, OutputStream reply, OutputStream copy) {
    this.pid = pid;
    this.pipes = pipes;
    this.request = request;
    this.reply = reply;
    this.copy = copy;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    if (source == null) {
      source = openShimsPipe();
    }
    if (source == null) {
      source = request;
      reply.write("input\n".getBytes(UTF_8));
    }
    int count = source.read(bytes, offset, length);
    copy.write(bytes, offset, Math.max(count, 0));
    return count;
  }

  @Override
  public void close() throws IOException {
    if (source != null) {
      source.close();
    }
  }

  /**
   * Null unless the input is a pipe without a name: a file would be read from its start, and
   * opening a named pipe waits for a writer.
   */
  private @Nullable InputStream openShimsPipe() {
    String descriptors = "/proc/" + pid + "/fd/";
    try {
      // In another namespace, the shim's process id means another process here.
      return target(descriptors + 8).contains(pipes.requests.getName())
              && target(descriptors + 6).startsWith("pipe:")
          ? new FileInputStream(descriptors + 6)
          : null;
    } catch (IOException noProc) {
      return null;
    }
  }

  private static String target(String link) throws IOException {
    return Files.readSymbolicLink(Path.of(link)).toString();
  }
}
