package dev.jlit.runner.ci.drift;

import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.Printed;
import dev.jlit.runner.suite.config.TestPaths;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Finds the files that one test's commands write, so that each is compared once. Thread-safe. */
final class OutputFiles {
  private static final int MAX_FILES = 1000;

  private record Stamp(long bytes, long modified) {
    static Stamp of(Path path) {
      File file = path.toFile();
      return new Stamp(file.length(), file.lastModified());
    }
  }

  private final TestPaths paths;
  private final Map<Path, Stamp> seen = new ConcurrentHashMap<>();
  private final Set<Path> outputs = ConcurrentHashMap.newKeySet();
  private volatile boolean mayHaveOthers;

  OutputFiles(TestPaths paths) {
    this.paths = paths;
  }

  /** A tool's redirects, and the file after its {@code -o}. */
  Set<Path> takeOutputs(Printed printed) {
    CommandResult command = printed.command();
    List<String> names = new ArrayList<>(printed.redirects());
    List<String> call = command.call();
    int option = call.lastIndexOf("-o");
    boolean dry = call.contains("-###") || call.contains("--dryrun") || call.contains("-dryrun");
    if (option >= 0 && option + 1 < call.size() && !dry) {
      names.add(call.get(option + 1));
    }
    noteMention(command);
    Set<Path> files = new LinkedHashSet<>();
    names.forEach(name -> files.add(Path.of(command.folder()).resolve(name).normalize()));
    files.forEach(this::note);
    outputs.addAll(files);
    return files;
  }

  /** The files under {@code %t} that a tool's arguments name, other than any tool's outputs. */
  List<Path> mayHaveWritten(CommandResult tool) {
    String own = paths.temporary().toString();
    return tool.argv().stream()
        .filter(word -> word.contains(own))
        .map(word -> new File(word.substring(word.indexOf(own))))
        .filter(File::isFile)
        .map(file -> file.toPath().normalize())
        .filter(file -> !outputs.contains(file))
        .toList();
  }

  private void noteMention(CommandResult command) {
    String own = paths.temporary().getFileName().toString();
    if (command.folder().contains(own)
        || command.argv().stream().anyMatch(word -> word.contains(own))) {
      mayHaveOthers = true;
    }
  }

  /** Such as the files of {@code -save-temps}, which no command names until a check reads them. */
  Set<Path> takeUnseenInputs(Printed filter) {
    if (filter.command().program().equals("export")) {
      noteMention(filter.command());
    }
    Set<Path> files = new LinkedHashSet<>();
    for (String name : filter.command().filesRead()) {
      Path file = Path.of(name).normalize();
      if (file.startsWith(paths.outputFolder()) && !seen.containsKey(file)) {
        files.add(file);
      }
    }
    files.forEach(this::note);
    filter.redirects().forEach(file -> note(Path.of(file).normalize()));
    return files;
  }

  /** Whether some tool was told of {@code %t}. */
  boolean mayHaveOthers() {
    return mayHaveOthers;
  }

  /** The files under {@code %t} that were not taken as they are now. */
  List<Path> others() throws IOException {
    String[] names =
        paths.outputFolder().toFile().list((folder, name) -> paths.ownsTemporary(name));
    List<Path> files = new ArrayList<>();
    for (String name : names == null ? new String[0] : names) {
      try (Stream<Path> tree = Files.walk(paths.outputFolder().resolve(name))) {
        tree.filter(this::isUnseen).limit(MAX_FILES + 1).forEach(files::add);
      } catch (UncheckedIOException e) {
        throw e.getCause();
      }
    }
    if (files.size() > MAX_FILES) {
      throw new IOException("there are over " + MAX_FILES);
    }
    return files.stream().sorted().toList();
  }

  private boolean isUnseen(Path file) {
    return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
        && !Stamp.of(file).equals(seen.get(file.normalize()));
  }

  private void note(Path file) {
    seen.put(file, Stamp.of(file));
  }
}
