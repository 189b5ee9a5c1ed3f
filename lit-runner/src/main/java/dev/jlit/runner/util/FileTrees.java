package dev.jlit.runner.util;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** Clears away what tests left behind. */
public final class FileTrees {
  private FileTrees() {}

  /**
   * Removes a file or a whole folder, even one that a test made read-only. A symbolic link is
   * removed, never followed. A missing path is fine.
   */
  public static void delete(Path path) throws IOException {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      path.toFile().setReadable(true);
      path.toFile().setWritable(true);
      path.toFile().setExecutable(true);
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
        for (Path entry : entries) {
          delete(entry);
        }
      }
    }
    Files.deleteIfExists(path);
  }
}
