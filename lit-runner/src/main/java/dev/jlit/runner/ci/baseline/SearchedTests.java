package dev.jlit.runner.ci.baseline;

import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.TestId;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.util.ShortPaths;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Tells a test that is gone from one that a run merely did not look for, or did not select. */
final class SearchedTests {
  private final Set<Path> searched = new HashSet<>();
  private final Set<TestId> present = new HashSet<>();
  private final Set<String> presentNames = new HashSet<>();
  private final Set<TestId> unlistedPrograms = new HashSet<>();
  private final Map<String, Path> roots = new TreeMap<>();

  /** Whether the baseline's folders and the run's are known relative to each other. */
  private final boolean anchored;

  SearchedTests(Baseline baseline, RunResult run) {
    run.setup().paths().forEach(path -> searched.add(Path.of(path)));
    for (TestResult test : run.tests()) {
      present.add(test.id());
      presentNames.add(test.id().testName());
      boolean ranNone = !test.placement().selected() || test.code() == ResultCode.SKIPPED;
      if (!test.placement().program().isEmpty() && (ranNone || test.code().isFailure())) {
        // The program did not run to its end, so nothing says which tests it has.
        unlistedPrograms.add(
            new TestId(test.id().suite(), test.placement().program(), test.id().cell()));
      }
    }
    run.setup().suites().forEach(suite -> roots.put(suite.name(), Path.of(suite.folder())));
    Path base = base(baseline);
    for (Baseline.SuiteEntry suite : baseline.suites()) {
      if (base != null && suite.folder() != null) {
        roots.putIfAbsent(suite.name(), base.resolve(suite.folder()).normalize());
      }
    }
    anchored = base != null || baseline.suites().isEmpty();
  }

  /** The folder that the baseline's are relative to, as a suite that is in both shows. */
  private @Nullable Path base(Baseline baseline) {
    for (Baseline.SuiteEntry suite : baseline.suites()) {
      Path root = roots.get(suite.name());
      if (root != null && suite.folder() != null) {
        Path folder = Path.of(suite.folder()).normalize();
        return root.resolve(folder.relativize(Path.of(""))).normalize();
      }
    }
    return null;
  }

  /** Whether the test lies outside the paths that the run was given. */
  boolean isOutside(Baseline.Entry entry) {
    Path root = roots.get(entry.suite());
    return (root == null || !isSearched(root, entry.path()))
        && !presentNames.contains(new TestId(entry.suite(), entry.path(), "").testName());
  }

  /** Whether the run looked for this test in this cell of its own, and did not find it. */
  boolean isGone(Baseline.Entry entry, String cell) {
    Path root = roots.get(entry.suite());
    if (root == null || present.contains(new TestId(entry.suite(), entry.path(), cell))) {
      return false;
    }
    String path = entry.path();
    for (int slash = path.indexOf('/'); slash > 0; slash = path.indexOf('/', slash + 1)) {
      if (unlistedPrograms.contains(new TestId(entry.suite(), path.substring(0, slash), cell))) {
        return false;
      }
    }
    return isSearched(root, path);
  }

  /** A name that no file has, such as {@code a.c:O2}, is a variant of what precedes its colon. */
  private boolean isSearched(Path root, String name) {
    int colon = name.indexOf(':');
    boolean isVariant = colon >= 0 && !new File(root.toFile(), name).exists();
    Path file = root.resolve(isVariant ? name.substring(0, colon) : name);
    for (Path place = file; place != null; place = place.getParent()) {
      if (searched.contains(place)) {
        return true;
      }
    }
    return false;
  }

  /** Where each of the named suites lies among the others, for a new baseline. */
  List<Baseline.SuiteEntry> locate(Set<String> names, Baseline old) {
    Map<String, String> folders = new HashMap<>();
    if (anchored) {
      Path common = commonFolder(names.stream().map(roots::get).filter(Objects::nonNull).toList());
      // Paths from the top of the file system would be this machine's own.
      if (common != null && common.getParent() != null) {
        roots.forEach((name, root) -> folders.put(name, "./" + ShortPaths.from(common, root)));
      }
    } else {
      for (Baseline.SuiteEntry suite : old.suites()) {
        if (suite.folder() != null) {
          folders.put(suite.name(), suite.folder());
        }
      }
    }
    return names.stream()
        .sorted()
        .map(name -> new Baseline.SuiteEntry(name, folders.get(name)))
        .toList();
  }

  private static @Nullable Path commonFolder(List<Path> folders) {
    Path common = folders.isEmpty() ? null : folders.get(0);
    for (Path folder : folders) {
      while (common != null && !folder.startsWith(common)) {
        common = common.getParent();
      }
    }
    return common;
  }
}
