package dev.jlit.runner.lint;

import dev.jlit.runner.config.TestPaths;
import dev.jlit.runner.script.Script;
import dev.jlit.runner.script.ScriptException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Finds the RUN lines of neighbouring tests that use a test's file for their checks. */
final class Borrowers {
  private static final long LARGEST_NEIGHBOUR = 8 << 20;

  private final Map<Path, List<String>> linesByFolder = new ConcurrentHashMap<>();

  /** Adds the prefixes that neighbours enable on the file. The folder is read once. */
  void addTo(Prefixes prefixes, TestPaths paths) {
    for (String line : linesByFolder.computeIfAbsent(paths.sourceFolder(), Borrowers::read)) {
      for (String command : line.split("\\|", -1)) {
        if (command.contains("FileCheck") && command.contains("/" + paths.fileName())) {
          prefixes.addLine(command.replaceAll("%/?[Sp]/", ""));
        }
      }
    }
  }

  /** The RUN lines in the folder that call FileCheck and name a file of the source tree. */
  private static List<String> read(Path folder) {
    List<String> lines = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        for (Script.Run run : runsOf(file)) {
          if (run.command().matches(".*FileCheck[^|]*%/?[Sp]/.*")) {
            lines.add(run.command());
          }
        }
      }
    } catch (IOException e) {
      // Without the neighbours, a finding stands as it is.
    }
    return lines;
  }

  private static List<Script.Run> runsOf(Path file) throws IOException {
    try {
      return Files.size(file) > LARGEST_NEIGHBOUR ? List.of() : Script.read(file).runs();
    } catch (ScriptException e) {
      return List.of();
    }
  }
}
