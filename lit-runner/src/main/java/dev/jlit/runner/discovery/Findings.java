package dev.jlit.runner.discovery;

import dev.jlit.runner.config.FolderSettings;
import dev.jlit.runner.config.FolderSettings.Root;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tests that the walk has come across, repeats included. */
final class Findings {
  /** Neighbouring tests that have the same settings. */
  record Batch(Root root, FolderSettings settings, List<String> paths) {}

  private record Finding(Root root, FolderSettings settings, String path) {}

  private final List<Finding> findings = new ArrayList<>();

  void add(Root root, FolderSettings settings, String path) {
    findings.add(new Finding(root, settings, path));
  }

  int size() {
    return findings.size();
  }

  /** Forgets what was found since there were this many. */
  void truncate(int size) {
    findings.subList(size, findings.size()).clear();
  }

  /** The tests without repeats. One file is two tests if two builds run it in different places. */
  @SuppressWarnings("ReferenceEquality") // Settings have no value, only an identity.
  List<Batch> batches() {
    List<Batch> batches = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    @Nullable Batch batch = null;
    for (Finding finding : findings) {
      Root root = finding.root();
      String path = finding.path();
      if (!seen.add(
          root.sourceRoot().resolve(path).normalize()
              + "\0"
              + root.execRoot().resolve(path).normalize())) {
        continue;
      }
      if (batch == null || batch.settings() != finding.settings()) {
        batch = new Batch(root, finding.settings(), new ArrayList<>());
        batches.add(batch);
      }
      batch.paths().add(path);
    }
    return batches;
  }
}
