package dev.jlit.runner.engine.watch;

import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.shell.syntax.ShellText;
import dev.jlit.runner.shell.syntax.Syntax;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.suite.config.TestPaths;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Learns from their commands which files and folders the tests read and write, wherever they are.
 */
final class AccessedFiles {
  private static final int MAX_FOLDER_ENTRIES = 2000;
  private static final List<String> SYSTEM_FOLDERS = List.of("/dev", "/proc", "/sys");

  /** What stands before or between paths, as in {@code -Idir}, {@code @file} or {@code A=x:y}. */
  private static final Pattern AROUND_PATHS =
      Pattern.compile("^-[A-Za-z]+(?=[/.])|[=,@" + File.pathSeparator + "]");

  private final Map<Path, Set<Path>> readers = new HashMap<>();
  private final Map<Path, Boolean> watchable = new HashMap<>();
  private final Set<Path> outputs = new HashSet<>();

  /** Returns the inputs that are new. */
  List<Path> note(TestCase test, TestResult result) {
    TestPaths paths = test.paths();
    Set<Path> named = new HashSet<>();
    for (RunLineResult line : result.runLines()) {
      for (Syntax.Command command : new ShellText(line.command()).commands()) {
        read(command, paths.workingFolder(), named);
      }
    }
    for (String include : Mentions.in(test.source()).quotedPathsAbove()) {
      resolve(paths.sourceFolder(), include).ifPresent(named::add);
    }
    List<Path> fresh = new ArrayList<>();
    for (Path input : named) {
      if (isApartFrom(paths, input) && watchable.computeIfAbsent(input, AccessedFiles::canWatch)) {
        if (!readers.containsKey(input)) {
          fresh.add(input);
        }
        readers.computeIfAbsent(input, first -> new HashSet<>()).add(test.source());
      }
    }
    return fresh;
  }

  /** Files and folders, of which some may not exist yet. */
  Set<Path> inputs() {
    return readers.keySet();
  }

  /** Whether a command sends its output there. */
  boolean isOutput(Path file) {
    return outputs.contains(file);
  }

  /** The files of the tests that name one of these, or a folder above it. */
  Set<Path> readersOf(Set<Path> files) {
    Set<Path> tests = new HashSet<>();
    for (Path file : files) {
      for (Path named = file; named != null; named = named.getParent()) {
        tests.addAll(readers.getOrDefault(named, Set.of()));
      }
    }
    return tests;
  }

  private void read(Syntax.Command command, Path folder, Set<Path> named) {
    for (Syntax.Redirection redirection : command.redirections()) {
      boolean writes = redirection.operator().symbol().contains(">");
      resolve(folder, redirection.target().text()).ifPresent(writes ? outputs::add : named::add);
    }
    String previous = "";
    for (Syntax.Word word : command.words()) {
      if (previous.equals("-o")) {
        resolve(folder, word.text()).ifPresent(outputs::add);
      } else {
        String text = word.glob() ? word.text().replaceFirst("[^/]*[*?].*", "") : word.text();
        Stream.concat(Stream.of(text), AROUND_PATHS.splitAsStream(text))
            .filter(part -> part.contains("/") || part.contains(File.separator))
            .forEach(part -> resolve(folder, part).ifPresent(named::add));
      }
      previous = word.text();
    }
  }

  /** A folder that holds the test itself, such as {@code %S}, says nothing of what it reads. */
  private static boolean isApartFrom(TestPaths test, Path input) {
    return !test.source().startsWith(input)
        && !test.outputFolder().startsWith(input)
        && !input.startsWith(test.outputFolder());
  }

  private static boolean canWatch(Path input) {
    if (SYSTEM_FOLDERS.stream().anyMatch(input::startsWith)
        || Path.of(System.getProperty("java.io.tmpdir")).startsWith(input)) {
      return false;
    }
    if (!Files.isDirectory(input)) {
      return Files.isDirectory(input.resolveSibling(""));
    }
    try (Stream<Path> entries = Files.walk(input)) {
      return entries.skip(MAX_FOLDER_ENTRIES).findAny().isEmpty();
    } catch (IOException | UncheckedIOException unreadable) {
      return false;
    }
  }

  private static Optional<Path> resolve(Path folder, String word) {
    try {
      return Optional.of(folder.resolve(word).normalize());
    } catch (InvalidPathException noPath) {
      return Optional.empty();
    }
  }
}
