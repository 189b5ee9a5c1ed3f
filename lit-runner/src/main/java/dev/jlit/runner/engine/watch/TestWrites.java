package dev.jlit.runner.engine.watch;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Distinguishes the files that tests write from those that the user edits during a run. Nothing
 * says who changed a file, so each change counts as an edit, until the reruns keep changing the
 * file again.
 */
final class TestWrites {
  private static final int RUNS = 3;

  /** Someone who is at work on a file may well save it during several runs in a row. */
  private static final int RUNS_ONCE_EDITED = 10;

  private final Map<Path, Integer> runsInARow = new HashMap<>();
  private final Set<Path> edited = new HashSet<>();
  private final Set<Path> known = new HashSet<>();
  private final Consumer<String> notes;

  TestWrites(Consumer<String> notes) {
    this.notes = notes;
  }

  /** Those of the files that changed during a run which may be edits. */
  Set<Path> editsAmong(Set<Path> changed) {
    Set<Path> edits = new HashSet<>(changed);
    edits.removeAll(known);
    runsInARow.keySet().retainAll(edits);
    for (Path file : Set.copyOf(edits)) {
      int limit = edited.contains(file) ? RUNS_ONCE_EDITED : RUNS;
      if (runsInARow.merge(file, 1, Integer::sum) >= limit) {
        known.add(file);
        edits.remove(file);
        notes.accept(file + " changes during every run, so only a change between runs counts");
      }
    }
    return edits;
  }

  /** No test was running when these changed. */
  void editedBetweenRuns(Set<Path> files) {
    edited.addAll(files);
    known.removeAll(files);
  }
}
