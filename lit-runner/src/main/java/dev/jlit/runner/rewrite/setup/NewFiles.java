package dev.jlit.runner.rewrite.setup;

import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.IoErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes a set of new files: all of them, or none. */
final class NewFiles {
  private NewFiles() {}

  static List<Path> write(Map<Path, String> contents) {
    for (Path file : contents.keySet()) {
      refuseIfPresent(file);
    }
    Deque<Path> made = new ArrayDeque<>();
    for (Map.Entry<Path, String> file : contents.entrySet()) {
      try {
        makeFolder(file.getKey().toAbsolutePath().getParent(), made);
        made.push(Files.createFile(file.getKey()));
        Files.writeString(file.getKey(), file.getValue());
      } catch (IOException e) {
        made.forEach(path -> path.toFile().delete());
        throw new JlitException(file.getKey() + ": cannot be written: " + IoErrors.describe(e), e);
      }
    }
    return List.copyOf(contents.keySet());
  }

  private static void makeFolder(@Nullable Path folder, Deque<Path> made) throws IOException {
    if (folder != null && !Files.isDirectory(folder)) {
      makeFolder(folder.getParent(), made);
      // A name such as new/.. exists as soon as its parent does.
      if (!Files.isDirectory(folder)) {
        made.push(Files.createDirectory(folder));
      }
    }
  }

  static void refuseIfPresent(Path file) {
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      throw new JlitException(file + " exists already, so nothing was written");
    }
  }
}
