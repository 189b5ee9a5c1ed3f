package dev.jlit.runner.junit;

import dev.jlit.runner.run.RunOptions;

/**
 * Lets a class with {@link LitSuite} or {@link LitTest} set what an annotation cannot, such as Java
 * commands. The class needs a constructor without parameters.
 */
@FunctionalInterface
public interface LitSetup {
  /** Called after the annotation's values are set, and before the configuration parameters. */
  void configure(RunOptions options) throws Exception;
}
