package dev.jlit.runner.run;

import java.nio.file.Path;

/**
 * A test or a folder of tests to run.
 *
 * @param lastLine the RUN line after which a test stops, or 0 to run it all
 */
public record Target(Path path, int lastLine) {
  public static Target of(Path path) {
    return new Target(path, 0);
  }
}
