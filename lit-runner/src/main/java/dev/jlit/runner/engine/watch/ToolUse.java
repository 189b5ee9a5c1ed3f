package dev.jlit.runner.engine.watch;

import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.suite.config.TestCase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Learns from their traces which programs the tests start, so that a rebuilt one reruns them. */
final class ToolUse {
  private final Map<Path, Set<Path>> testsByTool = new HashMap<>();
  private final Map<List<String>, Optional<Path>> found = new HashMap<>();

  /** Returns the tools that are new. A program that a test built is none. */
  List<Path> note(TestCase test, TestResult result) {
    List<Path> fresh = new ArrayList<>();
    String path = Programs.pathVariable(test.config().environment());
    for (RunLineResult line : result.runLines()) {
      for (CommandResult command : line.commands()) {
        if (!command.call().isEmpty()) {
          found
              .computeIfAbsent(
                  List.of(command.call().get(0), path, command.folder()), ToolUse::find)
              .filter(tool -> !tool.startsWith(test.paths().outputFolder()))
              .ifPresent(tool -> add(tool, test, fresh));
        }
      }
    }
    // Under bash the trace does not name them, and an unsupported test has none.
    if (test.config().externalShell() || result.runLines().isEmpty()) {
      test.config().tools().forEach(tool -> add(Path.of(tool.path()), test, fresh));
    }
    return fresh;
  }

  Set<Path> tools() {
    return testsByTool.keySet();
  }

  /** The files of the tests that start one of these. */
  Set<Path> usersOf(Set<Path> files) {
    Set<Path> users = new HashSet<>();
    files.forEach(file -> users.addAll(testsByTool.getOrDefault(file, Set.of())));
    return users;
  }

  /** A name is looked up anew in each round, since its tool may have been installed meanwhile. */
  void forgetLookups() {
    found.clear();
  }

  private static Optional<Path> find(List<String> key) {
    return Programs.find(key.get(0), key.get(1), Path.of(key.get(2))).map(Path::normalize);
  }

  private void add(Path tool, TestCase test, List<Path> fresh) {
    if (!testsByTool.containsKey(tool)) {
      fresh.add(tool);
    }
    testsByTool.computeIfAbsent(tool, first -> new HashSet<>()).add(test.source());
  }
}
