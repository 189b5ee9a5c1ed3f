package dev.jlit.runner.suite.config;

import dev.jlit.runner.run.RunOptions;
import java.nio.file.Path;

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

  /** The same under another name. */
  public Suite named(String other) {
    return new Suite(other, sourceRoot, execRoot, outputRoot, config);
  }

  /** The same, with its outputs in a part of the options' output folder, if that is for it. */
  public Suite withOutputsAsIn(RunOptions options) {
    Path folder = options.outputFolder();
    if (folder == null || !(options.movesAllOutputs() || execRoot.equals(sourceRoot))) {
      return this;
    }
    String roots =
        execRoot.equals(sourceRoot) ? sourceRoot.toString() : sourceRoot + " " + execRoot;
    String part = "suite-" + TestPaths.digestOf(roots);
    return new Suite(name, sourceRoot, execRoot, folder.resolve(part), config);
  }
}
