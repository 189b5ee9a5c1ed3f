package dev.jlit.runner.util;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.support.JlitException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;

/** Replaces a file so that a reader, or a crash, sees the old content or the new, never a part. */
public final class AtomicFile {
  /** Produces a file's text. */
  @FunctionalInterface
  public interface Text {
    void writeTo(Writer out) throws IOException;
  }

  @FunctionalInterface
  private interface Bytes {
    void writeTo(OutputStream out) throws IOException;
  }

  private AtomicFile() {}

  /** Throws {@link JlitException} now if {@link #write} would fail later. */
  public static void requireWritable(Path file) {
    if (Files.isDirectory(file)) {
      throw new JlitException("cannot write " + file + ": it is a folder");
    }
    if (!isStream(file)) {
      Path folder = file.toAbsolutePath().resolveSibling("");
      if (!Files.isDirectory(folder)) {
        throw new JlitException("cannot write " + file + ": there is no folder " + folder);
      }
      try {
        Path probe = temporaryBeside(target(file));
        Files.delete(Files.createFile(probe));
      } catch (IOException e) {
        throw failure(file, e);
      }
    }
  }

  /** Writes UTF-8. Throws {@link JlitException}, leaving the old file as it was. */
  public static void write(Path file, Text text) {
    replace(
        file,
        out -> {
          Writer writer = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
          text.writeTo(writer);
          writer.flush();
        });
  }

  /** Throws {@link JlitException}, leaving the old file as it was. */
  public static void write(Path file, byte[] content) {
    replace(file, out -> out.write(content));
  }

  private static void replace(Path file, Bytes content) {
    try {
      if (isStream(file)) {
        try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.APPEND)) {
          content.writeTo(out);
        }
      } else {
        replaceRegularFile(target(file), content);
      }
    } catch (IOException e) {
      throw failure(file, e);
    }
  }

  private static void replaceRegularFile(Path file, Bytes content) throws IOException {
    Path temporary = temporaryBeside(file);
    try {
      try (OutputStream out = Files.newOutputStream(temporary, StandardOpenOption.CREATE_NEW)) {
        content.writeTo(out);
      }
      PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
      if (view != null && Files.exists(file)) {
        Files.setPosixFilePermissions(temporary, view.readAttributes().permissions());
      }
      Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(temporary);
    }
  }

  /** A device or pipe cannot be replaced, and {@code /dev/stdout} may lead to the user's log. */
  private static boolean isStream(Path file) {
    return Files.exists(file) && (!Files.isRegularFile(file) || file.startsWith("/dev/stdout"));
  }

  /** A symbolic link stays, and the file behind it changes. */
  private static Path target(Path file) throws IOException {
    return Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
  }

  private static Path temporaryBeside(Path file) {
    return file.resolveSibling(".jlit-" + ProcessHandle.current().pid() + "-" + System.nanoTime());
  }

  private static JlitException failure(Path file, IOException cause) {
    return new JlitException("cannot write " + file + ": " + IoErrors.describe(cause), cause);
  }
}
