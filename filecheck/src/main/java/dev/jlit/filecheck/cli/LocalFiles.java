package dev.jlit.filecheck.cli;

import dev.jlit.filecheck.text.EscapedBytes;
import dev.jlit.filecheck.text.LargeInput;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The files that arguments name. They use {@code java.io}, which a new JVM has already loaded. */
final class LocalFiles {
  private LocalFiles() {}

  static File resolve(Path folder, String name) throws IOException {
    if (EscapedBytes.occurIn(name)) {
      throw new IOException("Java cannot open '" + name + "', whose name is not UTF-8");
    }
    File file = new File(name);
    return file.isAbsolute() || name.isEmpty() ? file : new File(folder.toString(), name);
  }

  /** Opens a large input before its turn, so that memory for it is found while the checks parse. */
  static @Nullable InputStream openIfLarge(Path folder, String name) throws IOException {
    File file = resolve(folder, name);
    long size = file.length();
    try {
      return size >= LargeInput.MIN_BYTES ? new LargeInput(new FileInputStream(file), size) : null;
    } catch (FileNotFoundException e) {
      return null; // It is reported in its turn, after any fault in the checks.
    }
  }

  /**
   * The error for a file of some sort, such as {@code check}, that could not be opened.
   *
   * @throws IOException if the file is not at fault, as when the process is out of descriptors
   */
  static RefusedArgumentsException cannotOpen(
      String sort, Path folder, String name, FileNotFoundException cause) throws IOException {
    String reason = String.valueOf(cause.getMessage());
    // The system's own words come in parentheses after the path.
    if (reason.endsWith(")")) {
      reason = reason.substring(reason.lastIndexOf('(') + 1, reason.length() - 1);
    }
    File file = resolve(folder, name);
    if (file.canRead() && !file.isDirectory()) {
      throw new IOException("cannot open '" + name + "': " + reason, cause);
    }
    return new RefusedArgumentsException(
        2, "Could not open " + sort + " file '" + name + "': " + reason);
  }
}
