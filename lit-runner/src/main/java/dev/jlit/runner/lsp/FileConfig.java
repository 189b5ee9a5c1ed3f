package dev.jlit.runner.lsp;

import dev.jlit.runner.suite.config.Config;
import dev.jlit.runner.suite.config.TestPaths;
import java.util.Optional;

/**
 * The settings under which a file is read.
 *
 * @param fault why the suite's config could not be evaluated
 */
record FileConfig(Basis basis, Config config, TestPaths paths, Optional<String> fault) {
  /** Where the settings come from. */
  enum Basis {
    /** The file's suite. */
    SUITE,
    /** Blank ones stand in, so the suite's features and substitutions are unknown. */
    BLANK,
    /** Blank ones, since the suite does not count the file among its tests. */
    NO_TEST
  }
}
