package dev.jlit.runner.shell.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A file or a folder as it was at one moment.
 *
 * @param contents its bytes or its entries' names, if it was so fresh that a further change might
 *     get the same date
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record PathState(File file, long modified, byte @Nullable [] contents) {
  /** Kernels date files by a clock that ticks every 10 ms at worst. */
  private static final long TICK_MILLIS = 20;

  /** For a file system that keeps whole seconds, or every second one. */
  private static final long COARSE_TICK_MILLIS = 2000;

  private static final long MAX_BYTES = 4 << 20;
  private static final long UNKNOWN = -1;

  static PathState of(File file) {
    long modified = file.lastModified();
    long tick = modified % 1000 == 0 ? COARSE_TICK_MILLIS : TICK_MILLIS;
    if (System.currentTimeMillis() - modified > tick) {
      return new PathState(file, modified, null);
    }
    byte[] contents = contentsOf(file);
    return new PathState(file, contents == null ? UNKNOWN : modified, contents);
  }

  boolean stillHolds() {
    return file.lastModified() == modified
        && (contents == null || Arrays.equals(contents, contentsOf(file)));
  }

  /** Null for what is large, unreadable or a pipe. */
  private static byte @Nullable [] contentsOf(File file) {
    String[] names = file.list();
    if (names != null) {
      return String.join("/", names).getBytes(UTF_8);
    } else if (!file.isFile() || file.length() > MAX_BYTES) {
      return null;
    }
    try (InputStream bytes = new FileInputStream(file)) {
      return bytes.readAllBytes();
    } catch (IOException unreadable) {
      return null;
    }
  }
}
