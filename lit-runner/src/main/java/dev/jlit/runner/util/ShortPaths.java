package dev.jlit.runner.util;

import java.io.File;
import java.nio.file.Path;

/** Names files so that the names hold in another checkout. */
public final class ShortPaths {
  private ShortPaths() {}

  /** The file's path from the folder if it is inside that, with forward slashes. */
  public static String from(Path folder, Path file) {
    Path normal = file.normalize();
    Path shown = normal.startsWith(folder) ? folder.relativize(normal) : normal;
    return shown.toString().replace(File.separatorChar, '/');
  }
}
