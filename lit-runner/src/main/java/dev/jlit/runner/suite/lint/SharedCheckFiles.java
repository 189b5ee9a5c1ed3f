package dev.jlit.runner.suite.lint;

import dev.jlit.runner.suite.config.TestPaths;
import dev.jlit.runner.suite.script.FileCheckCall;
import dev.jlit.runner.suite.script.ParsedTest;
import dev.jlit.runner.suite.script.Script;
import dev.jlit.runner.suite.script.ScriptException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Finds the prefixes with which other tests of the folder use a test as their check file. */
final class SharedCheckFiles {
  private static final long LARGEST_NEIGHBOUR = 8 << 20;

  /** For each folder that was read, the prefixes by the name of the check file. */
  private final Map<Path, Map<String, Set<String>>> folders = new ConcurrentHashMap<>();

  Set<String> prefixesOf(ParsedTest test) {
    return folders
        .computeIfAbsent(test.paths().sourceFolder(), folder -> read(folder, test))
        .getOrDefault(test.paths().fileName(), Set.of());
  }

  private static Map<String, Set<String>> read(Path folder, ParsedTest model) {
    Map<String, Set<String>> prefixes = new HashMap<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        add(file, model, prefixes);
      }
    } catch (IOException e) {
      // Without the neighbours, a finding stands as it is.
    }
    return prefixes;
  }

  private static void add(Path file, ParsedTest model, Map<String, Set<String>> prefixes) {
    ParsedTest neighbour;
    try {
      if (!Files.isRegularFile(file) || Files.size(file) > LARGEST_NEIGHBOUR) {
        return;
      }
      TestPaths paths =
          new TestPaths(file, model.paths().workingFolder(), model.paths().outputFolder());
      neighbour = ParsedTest.of(Script.load(file), model.config(), paths);
    } catch (IOException | ScriptException unreadable) {
      return;
    }
    for (FileCheckCall call : neighbour.fileCheckCalls()) {
      String name = new File(call.checkFile()).getName();
      if (!name.equals(neighbour.paths().fileName())) {
        prefixes
            .computeIfAbsent(name, key -> new HashSet<>())
            .addAll(call.options().checkPrefixes());
      }
    }
  }
}
