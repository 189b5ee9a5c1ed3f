package dev.jlit.runner;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;

/** Finds the real programs that tests need. */
public final class Tools {
  private Tools() {}

  /** The first of the names that is on PATH. Without one the test is skipped, or fails in CI. */
  public static Path require(String... names) {
    for (String name : names) {
      for (String folder : System.getenv("PATH").split(File.pathSeparator, -1)) {
        Path candidate = Path.of(folder).resolve(name);
        if (Files.isExecutable(candidate)) {
          return candidate;
        }
      }
    }
    return missing(String.join(" or ", names));
  }

  /** The same for a file that is no program, such as a library's header. */
  public static Path requireFile(String path) {
    return Files.exists(Path.of(path)) ? Path.of(path) : missing(path);
  }

  private static Path missing(String what) {
    String reason = "needs " + what;
    return System.getenv("CI") == null ? abort(reason) : fail(reason);
  }
}
