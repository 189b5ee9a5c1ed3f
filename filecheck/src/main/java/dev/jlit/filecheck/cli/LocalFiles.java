package dev.jlit.filecheck.cli;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Path;

/** The files that arguments name. They use {@code java.io}, which a new JVM has already loaded. */
final class LocalFiles {
  private LocalFiles() {}

  static File resolve(Path folder, String name) {
    File file = new File(name);
    return file.isAbsolute() || name.isEmpty() ? file : new File(folder.toString(), name);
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
