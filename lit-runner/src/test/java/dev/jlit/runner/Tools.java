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
    String reason = "needs " + String.join(" or ", names);
    return System.getenv("CI") == null ? abort(reason) : fail(reason);
  }
}
