package dev.jlit.runner.util;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Finds the folder from which a code host counts the paths in a report. */
public final class RepositoryRoot {
  private RepositoryRoot() {}

  /** {@code GITHUB_WORKSPACE}, else the git checkout around a folder, else that folder. */
  public static Path of(Path folder, Map<String, String> environment) {
    Path start = folder.toAbsolutePath().normalize();
    String workspace = environment.getOrDefault("GITHUB_WORKSPACE", "");
    if (!workspace.isEmpty()) {
      return start.resolve(workspace).normalize();
    }
    for (Path above = start; above != null; above = above.getParent()) {
      if (Files.exists(above.resolve(".git"))) {
        return above;
      }
    }
    return start;
  }
}
