package dev.jlit.runner.rewrite.generate;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;

import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.rewrite.record.Recording;
import dev.jlit.runner.suite.config.Suite;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.util.FileTrees;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Copies of the user's files, among which drafts are tried. No link leads out of them. */
final class SuiteCopy {
  private static final int MAX_FILES = 5000;
  private static final long MAX_BYTES = 64 << 20;
  private static final Set<String> NO_INPUTS = Set.of("Output", ".git");

  private final Path root;
  private final Set<Path> offered = new HashSet<>();

  /** The folder need not exist. */
  SuiteCopy(Path root) {
    this.root = root;
  }

  /** Copies the test's suite, its folder, and what it names from there, each unless it is large. */
  void copyInputsOf(Recording cell) throws IOException {
    Path folder = cell.test().paths().sourceFolder();
    copy(cell.test().suite().sourceRoot());
    copy(folder);
    for (RunLineResult line : cell.result().runLines()) {
      for (CommandResult command : line.commands()) {
        for (String word :
            Stream.concat(command.call().stream(), command.filesRead().stream()).toList()) {
          int start = word.indexOf(folder.toString());
          boolean isInput =
              start >= 0 && !word.contains(cell.test().paths().outputFolder().toString());
          if (isInput && new File(word.substring(start)).exists()) {
            copy(Path.of(word.substring(start)).normalize());
          }
        }
      }
    }
  }

  /** Gives a file, which is named by its own absolute path, another content here. */
  void put(Path file, byte[] content) throws IOException {
    Files.createDirectories(of(file).resolveSibling(""));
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
    return new TestCase(there, test.listed(), test.config(), test.parallelismGroup())
        .planned(test.config(), test.cell(), 0);
  }

  private Path of(Path original) {
    Path there = root.resolve("files");
    for (Path name : original.normalize()) {
      there = there.resolve(name);
    }
    return there;
  }

  private void copy(Path tree) throws IOException {
    if (!offered.add(tree)) {
      return;
    }
    for (Path original : entriesIfFew(tree)) {
      Path there = of(original);
      if (Files.exists(there, NOFOLLOW_LINKS)) {
        continue;
      }
      Files.createDirectories(there.resolveSibling(""));
      if (!original.equals(tree) && linksDownward(original)) {
        Files.copy(original, there, NOFOLLOW_LINKS);
      } else if (Files.isDirectory(original)) {
        Files.createDirectory(there);
      } else if (Files.isRegularFile(original) && Files.isReadable(original)) {
        Files.copy(original, there, COPY_ATTRIBUTES);
      }
    }
  }

  /** Each folder comes before its entries. The limits also end a loop of links. */
  private List<Path> entriesIfFew(Path tree) throws IOException {
    List<Path> entries = new ArrayList<>(Files.exists(tree) ? List.of(tree) : List.of());
    long bytes = 0;
    for (int i = 0; i < entries.size(); i++) {
      Path entry = entries.get(i);
      if (i > 0 && linksDownward(entry)) {
        continue;
      }
      if (Files.isDirectory(entry) && Files.isReadable(entry) && !entry.equals(root)) {
        FileTrees.names(entry).stream()
            .filter(name -> !NO_INPUTS.contains(name))
            .forEach(name -> entries.add(entry.resolve(name)));
      }
      bytes += entry.toFile().length();
      if (entries.size() > MAX_FILES || bytes > MAX_BYTES) {
        return List.of();
      }
    }
    return entries;
  }

  /** Only such a link cannot lead out of the copy. Any other gives way to a copy of its target. */
  private static boolean linksDownward(Path file) throws IOException {
    if (!Files.isSymbolicLink(file)) {
      return false;
    }
    Path target = Files.readSymbolicLink(file);
    return target.getRoot() == null && !target.toString().contains("..");
  }
}
