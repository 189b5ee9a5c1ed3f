package dev.jlit.runner.shell.internal;

import dev.jlit.runner.shell.common.Independence;
import dev.jlit.runner.shell.common.ShellOptions;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The places where a command may leave a file for a later one: its working folder, what follows its
 * {@code -o}, and each path that its words or its own variables name, if that is relative or lies
 * in the output folder. A path's own folder stands for the names derived from it.
 */
final class WatchedOutputs {
  /** Looking at more takes longer than a cold start. */
  private static final int MAX_PLACES = 200;

  private final File folder;
  private final String outputFolder;
  private final Map<File, PathState> places = new HashMap<>();
  private final List<File> outputs = new ArrayList<>();

  /** Looks at them before the command starts. */
  WatchedOutputs(
      List<String> args, Map<String, String> environment, Path folder, ShellOptions options) {
    this.folder = folder.toFile();
    outputFolder = String.valueOf(options.scriptFile().getParent());
    note(this.folder);
    for (String arg : args) {
      watchPathIn(arg);
    }
    for (Map.Entry<String, String> variable : environment.entrySet()) {
      if (!variable.getValue().equals(options.environment().get(variable.getKey()))) {
        watchPathIn(variable.getValue());
      }
    }
    for (String name : Independence.outputsNamedIn(args)) {
      File output = new File(name).isAbsolute() ? new File(name) : new File(this.folder, name);
      outputs.add(output);
      watch(output);
    }
  }

  /** What another test writes beside them counts too, which only costs time. */
  boolean mayHaveChanged() {
    for (File output : outputs) {
      if (output.exists()) {
        return true;
      }
    }
    for (PathState before : places.values()) {
      if (!before.stillHolds()) {
        return true;
      }
    }
    return places.size() > MAX_PLACES;
  }

  private void watchPathIn(String word) {
    int start = word.indexOf(outputFolder);
    String value = word.substring(word.indexOf('=') + 1);
    if (start >= 0) {
      watch(new File(word.substring(start)));
    } else if (!value.isEmpty() && !value.startsWith("-") && !new File(value).isAbsolute()) {
      watch(new File(folder, value));
    }
  }

  private void watch(File file) {
    note(Objects.requireNonNullElse(file.getParentFile(), file));
    watchTree(file);
  }

  private void watchTree(File file) {
    note(file);
    File[] entries = file.listFiles();
    for (int i = 0; entries != null && i < entries.length && places.size() <= MAX_PLACES; i++) {
      watchTree(entries[i]);
    }
  }

  private void note(File file) {
    if (!places.containsKey(file)) {
      places.put(file, PathState.of(file));
    }
  }
}
