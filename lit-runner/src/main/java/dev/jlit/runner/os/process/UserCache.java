package dev.jlit.runner.os.process;

import dev.jlit.runner.util.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The launcher's cache, in which a run may leave what spares later ones work.
 *
 * @param own a folder of this run, which tells who the user is
 */
public record UserCache(Map<String, String> environment, TemporaryFolder own) {
  private static final Duration KEPT_UNUSED = Duration.ofDays(30);

  /** One of its folders, if it is in use. Nothing is taken from another user's. */
  public Optional<Path> folder(String name) {
    String base = environment.getOrDefault("XDG_CACHE_HOME", "");
    Path caches =
        base.isEmpty() ? Path.of(environment.getOrDefault("HOME", ""), ".cache") : Path.of(base);
    if (!caches.isAbsolute() || !environment.getOrDefault("JLIT_NO_CACHE", "").isEmpty()) {
      return Optional.empty();
    }
    Path cache = caches.resolve("jlit").resolve(name);
    try {
      Object user = Files.getOwner(own.path());
      for (Path folder : List.of(cache.resolveSibling(""), cache)) {
        if (!Files.getOwner(Files.createDirectories(folder)).equals(user)) {
          return Optional.empty();
        }
      }
      return Optional.of(cache);
    } catch (IOException unusable) {
      return Optional.empty();
    }
  }

  public static void markUsed(Path entry) {
    entry.toFile().setLastModified(System.currentTimeMillis());
  }

  /** Removes the entries of one of its folders that have not been used for a month. */
  public static void removeUnused(Path folder) throws IOException {
    long oldest = System.currentTimeMillis() - KEPT_UNUSED.toMillis();
    for (String name : FileTrees.names(folder)) {
      if (folder.resolve(name).toFile().lastModified() < oldest) {
        FileTrees.delete(folder.resolve(name));
      }
    }
  }
}
