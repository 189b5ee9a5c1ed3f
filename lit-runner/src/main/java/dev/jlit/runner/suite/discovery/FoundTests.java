package dev.jlit.runner.suite.discovery;

import dev.jlit.runner.suite.config.FolderSettings;
import dev.jlit.runner.suite.config.FolderSettings.Root;
import dev.jlit.runner.suite.config.ListedTest;
import dev.jlit.runner.suite.config.TestFormat;
import dev.jlit.runner.support.JlitException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The tests found so far by the walk over the folders, with duplicates. */
final class FoundTests {
  /** Neighbouring tests that have the same settings. */
  record Batch(Root root, FolderSettings settings, List<ListedTest> tests) {}

  private record Finding(Root root, FolderSettings settings, ListedTest test) {
    @Nullable Class<?> sortOfFormat() {
      TestFormat format = settings.testFiles().format();
      return format == null ? null : format.getClass();
    }
  }

  private final List<Finding> findings = new ArrayList<>();

  void add(Root root, FolderSettings settings, ListedTest test) {
    findings.add(new Finding(root, settings, test));
  }

  int size() {
    return findings.size();
  }

  /** Forgets what was found since there were this many. */
  void truncate(int size) {
    findings.subList(size, findings.size()).clear();
  }

  /**
   * The tests without repeats. One file is two tests if two builds run it in different places, if
   * it is in two suites of different names, or if its format gives it two names.
   */
  @SuppressWarnings("ReferenceEquality") // Settings have no value, only an identity.
  List<Batch> batches() {
    List<Batch> batches = new ArrayList<>();
    Map<String, Finding> seen = new HashMap<>();
    @Nullable Batch batch = null;
    for (Finding finding : findings) {
      Root root = finding.root();
      String path = finding.test().file();
      Path source = root.sourceRoot().resolve(path).normalize();
      String key = root.name() + "\0" + source + "\0" + root.execRoot().resolve(path).normalize();
      Finding first = seen.putIfAbsent(key + "\0" + finding.test().ownName(), finding);
      if (first != null) {
        if (!Objects.equals(first.sortOfFormat(), finding.sortOfFormat())) {
          throw new JlitException(source + ": two test formats each list a test with this path");
        }
        continue;
      }
      if (batch == null || batch.settings() != finding.settings()) {
        batch = new Batch(root, finding.settings(), new ArrayList<>());
        batches.add(batch);
      }
      batch.tests().add(finding.test());
    }
    return batches;
  }
}
