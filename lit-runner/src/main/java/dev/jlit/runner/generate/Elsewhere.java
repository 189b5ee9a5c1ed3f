package dev.jlit.runner.generate;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.jlit.runner.config.Suite;
import dev.jlit.runner.config.TestCase;
import dev.jlit.runner.util.FileTrees;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The file system seen from another folder, in which drafts can be tried without touching the
 * user's files. The folders above a draft are real, and all else in them is a link to its original.
 */
final class Elsewhere {
  private final Path root;
  private final Set<Path> opened = new HashSet<>();

  /** The folder need not exist. */
  Elsewhere(Path root) {
    this.root = root;
  }

  /** Gives a file, which is named by its own absolute path, another content here. */
  void put(Path file, byte[] content) throws IOException {
    open(file.resolveSibling(""));
    Files.deleteIfExists(of(file));
    Files.write(of(file), content);
  }

  /** The test as it runs here, once it has been {@link #put}. */
  TestCase moved(TestCase test) {
    Suite suite = test.suite();
    Path source = of(suite.sourceRoot());
    Path exec = suite.execRoot().equals(suite.sourceRoot()) ? source : suite.execRoot();
    Path outputs = root.resolve("outputs").resolve(root.relativize(source));
    Suite there = new Suite(suite.name(), source, exec, outputs, suite.config());
    return new TestCase(there, test.path(), test.config(), test.parallelismGroup())
        .planned(test.config(), test.cell(), 0);
  }

  private Path of(Path original) {
    Path there = root.resolve("files");
    for (Path name : original.normalize()) {
      there = there.resolve(name);
    }
    return there;
  }

  private void open(Path folder) throws IOException {
    if (!opened.add(folder)) {
      return;
    }
    Path parent = folder.getParent();
    if (parent != null) {
      open(parent);
    }
    Path there = of(folder);
    if (Files.isSymbolicLink(there)) {
      Files.delete(there);
    }
    Files.createDirectories(there);
    for (String name : namesIn(folder)) {
      if (!name.equals("Output") && !Files.exists(there.resolve(name), NOFOLLOW_LINKS)) {
        link(there.resolve(name), folder.resolve(name));
      }
    }
  }

  private static List<String> namesIn(Path folder) throws IOException {
    try {
      return FileTrees.names(folder);
    } catch (AccessDeniedException mayOnlyBePassed) {
      return List.of();
    }
  }

  private static void link(Path link, Path original) throws IOException {
    try {
      Files.createSymbolicLink(link, original);
    } catch (FileSystemException e) {
      throw new IOException(
          "cannot link to " + original + ", to try the test in another folder", e);
    }
  }
}
