package dev.jlit.runner.suite.config;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A tree of tests under one config.
 *
 * @param sourceRoot the absolute folder that holds the tests
 * @param execRoot the absolute folder under which they run; it may not exist yet
 * @param outputRoot the absolute folder under which their {@code %t} and their times are kept
 */
public record Suite(String name, Path sourceRoot, Path execRoot, Path outputRoot, Config config) {
  public Suite(String name, Path sourceRoot, Path execRoot, Config config) {
    this(name, sourceRoot, execRoot, execRoot, config);
  }

  /** The same, with its outputs in a part of the folder, unless its config has a place for them. */
  public Suite withOutputsIn(@Nullable Path folder) {
    if (folder == null || !execRoot.equals(sourceRoot)) {
      return this;
    }
    String part = "suite-" + Integer.toHexString(sourceRoot.toString().hashCode());
    return new Suite(name, sourceRoot, execRoot, folder.resolve(part), config);
  }
}
