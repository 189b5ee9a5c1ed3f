package dev.jlit.runner.suite.config.tools;

import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.util.FileTrees;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Looks for programs whose names may carry a version, as {@code clang-22} does.
 *
 * @param pathVariable the folders to search
 * @param folder where relative paths start
 */
public record ToolSearch(String pathVariable, Path folder) {
  /**
   * A path, or a name on PATH. Symlinks stay, since a compiler acts on the name it is called by.
   */
  public Optional<Path> exactly(String program) {
    return Programs.find(program, pathVariable, folder);
  }

  /** The first of the names on PATH, or else the highest {@code name-NN}. */
  public Optional<Path> anyVersion(List<String> names) {
    for (String name : names) {
      Optional<Path> found = exactly(name);
      if (found.isPresent()) {
        return found;
      }
    }
    for (String name : names) {
      Optional<Path> found = highest(name);
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  /**
   * A program of the same installation as {@code leader}, and never one of another: for {@code
   * clang-19}, lld is {@code lld-19}, or {@code lld} in the folder that the link points to.
   */
  public Optional<Path> beside(Path leader, List<String> names) {
    Path real = FileTrees.realPath(leader);
    for (Path place : suffix(leader).isEmpty() ? List.of(real, leader) : List.of(leader, real)) {
      for (String name : names) {
        Optional<Path> found = exactly(place.resolveSibling(name + suffix(place)).toString());
        if (found.isEmpty() && isDefaultInItsFolder(place)) {
          found = exactly(place.resolveSibling(name).toString());
        }
        if (found.isPresent()) {
          return found;
        }
      }
    }
    return Optional.empty();
  }

  private Optional<Path> highest(String name) {
    Optional<Path> best = Optional.empty();
    String bestVersion = "0";
    for (String entry : pathVariable.split(File.pathSeparator, -1)) {
      File directory = folder.resolve(entry).toFile();
      String[] files = directory.list();
      for (String file : files == null ? new String[0] : files) {
        String version = file.startsWith(name + "-") ? stem(file).substring(name.length() + 1) : "";
        if (!version.isEmpty()
            && Versions.isVersion(version)
            && Versions.compare(version, bestVersion) > 0) {
          Optional<Path> found = exactly(new File(directory, file).getPath());
          best = found.isPresent() ? found : best;
          bestVersion = found.isPresent() ? version : bestVersion;
        }
      }
    }
    return best;
  }

  /** Whether {@code clang} in the folder of {@code clang-19} is that same program. */
  private static boolean isDefaultInItsFolder(Path program) {
    String name = stem(program.getFileName().toString());
    Path plain =
        program.resolveSibling(name.substring(0, name.length() - suffix(program).length()));
    return Files.exists(plain) && FileTrees.realPath(plain).equals(FileTrees.realPath(program));
  }

  /** The {@code -19} of {@code clang-19}, or "". */
  private static String suffix(Path program) {
    String name = stem(program.getFileName().toString());
    int dash = name.lastIndexOf('-');
    return dash > 0 && Versions.isVersion(name.substring(dash + 1)) ? name.substring(dash) : "";
  }

  private static String stem(String file) {
    return file.endsWith(".exe") ? file.substring(0, file.length() - ".exe".length()) : file;
  }
}
