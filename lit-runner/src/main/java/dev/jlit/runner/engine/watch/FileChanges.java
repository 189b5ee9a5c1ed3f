package dev.jlit.runner.engine.watch;

import dev.jlit.runner.run.PlannedTest;
import java.nio.file.Path;
import java.util.Set;

/**
 * What changed since a run began.
 *
 * @param edits the files that changed, without those that tests are known to have written
 * @param users the files of the tests whose commands start or name one of them
 * @param config whether one of them is a config
 */
public record FileChanges(Set<Path> edits, Set<Path> users, boolean config) {
  /** Whether the test is to run again. */
  public boolean concern(PlannedTest test) {
    Path source = test.source();
    if (config || edits.contains(source) || users.contains(source)) {
      return true;
    }
    if (edits.isEmpty()) {
      return false;
    }
    Mentions mentions = Mentions.in(source);
    Path inputs = source.resolveSibling("Inputs");
    return edits.stream().anyMatch(edit -> mayRead(mentions, inputs, edit));
  }

  /** A test may read a file that it names, and any file in a folder under Inputs that it names. */
  private static boolean mayRead(Mentions mentions, Path inputs, Path file) {
    boolean inFolder = file.startsWith(inputs) && file.getNameCount() > inputs.getNameCount() + 1;
    return mentions.includeNameOf(file)
        || (inFolder && mentions.includeNameOf(file.getName(inputs.getNameCount())));
  }
}
