package dev.jlit.runner.rewrite.text;

import dev.jlit.runner.suite.config.TestPaths;
import dev.jlit.runner.toolchain.NoiseMask;
import java.util.function.Predicate;

/** Tells text that holds a path of this run or this machine, and so would not hold on another. */
public final class LocalPaths implements Predicate<String> {
  public static final String OBJECTION =
      "the new text is in a temporary path, or one of this machine";

  private final String temporaryName;

  public LocalPaths(TestPaths paths) {
    temporaryName = String.valueOf(paths.temporary().getFileName());
  }

  @Override
  public boolean test(String text) {
    return NoiseMask.holdsLocalPath(text) || text.contains(temporaryName);
  }
}
