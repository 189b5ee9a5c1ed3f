package dev.jlit.runner.setup;

import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.IoErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Writes a set of new files: all of them, or none. */
final class NewFiles {
  private NewFiles() {}

  static List<Path> write(Map<Path, String> contents) {
    for (Path file : contents.keySet()) {
      refuseIfPresent(file);
    }
    List<Path> written = new ArrayList<>();
    for (Map.Entry<Path, String> file : contents.entrySet()) {
      try {
        Files.createDirectories(file.getKey().resolveSibling(""));
        Files.writeString(file.getKey(), file.getValue(), StandardOpenOption.CREATE_NEW);
        written.add(file.getKey());
      } catch (IOException e) {
        written.forEach(path -> path.toFile().delete());
        throw new JlitException(file.getKey() + ": cannot be written: " + IoErrors.describe(e), e);
      }
    }
    return written;
  }

  static void refuseIfPresent(Path file) {
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      throw new JlitException(file + " exists already, so nothing was written");
    }
  }
}
