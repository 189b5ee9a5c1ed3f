package dev.jlit.runner.watch;

import dev.jlit.runner.run.PlannedTest;
import java.nio.file.Path;
import java.util.Set;

/**
 * The files that changed since a run began, and the tests whose tools did.
 *
 * @param edits those of them that changed after the run, and so were not written by a test
 * @param config whether one of them is a config
 */
public record FileChanges(Set<Path> files, Set<Path> edits, boolean config) {
  /** Whether the test is to run again. */
  public boolean concern(PlannedTest test) {
    Path source = test.source();
    if (config || files.contains(source)) {
      return true;
    }
    for (Path edit : edits) {
      if (mayRead(source, edit)) {
        return true;
      }
    }
    return false;
  }

  /** A test may read a file that it names, and any file in a folder under Inputs that it names. */
  private static boolean mayRead(Path test, Path file) {
    Path inputs = test.resolveSibling("Inputs");
    if (file.startsWith(inputs) && file.getNameCount() > inputs.getNameCount() + 1) {
      return Mentions.of(test, file) || Mentions.of(test, file.getName(inputs.getNameCount()));
    }
    return Mentions.of(test, file);
  }
}
