package dev.jlit.runner.util;

import dev.jlit.runner.support.JlitException;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Lists folders, compares paths, and clears away what tests left behind. */
public final class FileTrees {
  private FileTrees() {}

  /** The path with its symbolic links resolved, as far as it exists. */
  public static Path realPath(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      Path parent = path.getParent();
      return parent == null ? path : realPath(parent).resolve(path.getFileName()).normalize();
    }
  }

  /** The names in a folder, in no order. Unlike {@code File.list}, it says why it failed. */
  public static List<String> names(Path folder) throws IOException {
    String[] quick = folder.toFile().list();
    if (quick != null) {
      return List.of(quick);
    }
    return entries(folder).stream().map(entry -> String.valueOf(entry.getFileName())).toList();
  }

  /**
   * Removes a file or a whole folder, even one that a test made read-only. A symbolic link is
   * removed, never followed, and a mount point is never entered. A missing path is fine.
   *
   * @throws IOException naming the first file that stays; all else is removed even so
   */
  public static void delete(Path path) throws IOException {
    try {
      Files.deleteIfExists(path);
    } catch (DirectoryNotEmptyException plainFolder) {
      // A mount point is "busy" instead, also a bind mount that its device number would not betray.
      empty(path);
      Files.deleteIfExists(path);
    }
  }

  private static void empty(Path folder) throws IOException {
    folder.toFile().setReadable(true);
    folder.toFile().setWritable(true);
    folder.toFile().setExecutable(true);
    IOException first = null;
    for (Path entry : entries(folder)) {
      try {
        delete(entry);
      } catch (IOException e) {
        first = first == null ? e : first;
      }
    }
    if (first != null) {
      throw first;
    }
  }

  private static List<Path> entries(Path folder) throws IOException {
    List<Path> entries = new ArrayList<>();
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
      stream.forEach(entries::add);
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    }
    return entries;
  }

  /** Whether both name one file, which need not exist. */
  public static boolean isSame(Path one, Path other) {
    try {
      return (Files.exists(one) && Files.exists(other))
          ? Files.isSameFile(one, other)
          : realPath(one.toAbsolutePath()).equals(realPath(other.toAbsolutePath()));
    } catch (IOException e) {
      throw new JlitException("cannot read " + one + ": " + IoErrors.describe(e), e);
    }
  }
}
