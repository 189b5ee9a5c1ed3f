package dev.jlit.runner.rewrite.repair;

import dev.jlit.runner.suite.config.TestCase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tells which tests may read a file, from their expanded RUN lines. */
final class FileReaders {
  private final Map<Path, List<TestCase>> byPath = new HashMap<>();

  private final NamedFiles names;

  FileReaders(NamedFiles names) {
    this.names = names;
  }

  void addAll(Collection<TestCase> tests) {
    for (TestCase test : tests) {
      Set<Path> paths = names.in(List.of(test.source().toString()), test.suite().sourceRoot());
      for (NamedFiles.Naming use : names.usesOf(test)) {
        paths.addAll(use.paths());
      }
      for (Path path : paths) {
        byPath.computeIfAbsent(path, key -> new ArrayList<>()).add(test);
      }
    }
  }

  /** The tests that name this real path, or whose own file it is. */
  List<TestCase> of(Path file) {
    return byPath.getOrDefault(file, List.of());
  }

  /** The tests that name a folder above this real path. */
  List<TestCase> ofFoldersAbove(Path file) {
    List<TestCase> tests = new ArrayList<>();
    for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
      tests.addAll(of(folder));
    }
    return tests;
  }
}
