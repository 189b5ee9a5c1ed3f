package dev.jlit.runner.util;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.support.JlitException;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps texts in memory up to a budget, and further ones in a file that has no name. The file goes
 * when the last text does. Thread-safe.
 */
public final class TextStore {
  /** Makes the file, in the right TMPDIR. */
  @FunctionalInterface
  public interface FileSource {
    Path newFile() throws IOException;
  }

  private final FileSource source;
  private long room = Math.min(Runtime.getRuntime().maxMemory() / 16, 64 << 20);
  private @Nullable RandomAccessFile file;

  public TextStore(FileSource source) {
    this.source = source;
  }

  /** Whether the budget has room for this many characters more, which it then counts. */
  public synchronized boolean admits(long chars) {
    if (chars > room) {
      return false;
    }
    room -= chars;
    return true;
  }

  /** What gives the text back. If the disk has no room either, memory has to do. */
  public synchronized Supplier<String> keep(String text) {
    if (admits(text.length())) {
      return () -> text;
    }
    try {
      RandomAccessFile store = open();
      byte[] bytes = text.getBytes(UTF_8);
      long start = store.length();
      int length = bytes.length;
      store.seek(start);
      store.write(bytes);
      return () -> read(store, start, length);
    } catch (IOException full) {
      return () -> text;
    }
  }

  private RandomAccessFile open() throws IOException {
    if (file == null) {
      File named = source.newFile().toFile();
      file = new RandomAccessFile(named, "rw");
      if (!named.delete()) {
        named.deleteOnExit();
      }
    }
    return file;
  }

  private synchronized String read(RandomAccessFile store, long start, int length) {
    try {
      byte[] bytes = new byte[length];
      store.seek(start);
      store.readFully(bytes);
      return new String(bytes, UTF_8);
    } catch (IOException e) {
      throw new JlitException("cannot read a log back: " + IoErrors.describe(e), e);
    }
  }
}
