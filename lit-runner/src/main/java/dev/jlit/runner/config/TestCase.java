package dev.jlit.runner.config;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One test to run.
 *
 * @param path the path within the suite, with forward slashes
 * @param config the suite's config with the local configs applied
 */
public record TestCase(Suite suite, String path, Config config, @Nullable String parallelismGroup) {
  /** The test's file. For a GoogleTest shard, the path goes on below the program. */
  public Path source() {
    return suite.sourceRoot().resolve(path);
  }

  /** The same place under the exec root. The test runs in this path's parent. */
  public Path execPath() {
    return suite.execRoot().resolve(path);
  }
}
