package dev.jlit.runner.shell.internal;

import dev.jlit.runner.shell.common.Independence;
import dev.jlit.runner.shell.common.ShellOptions;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * The places where a command may leave a file for a later one: its working folder, what follows its
 * {@code -o}, and each path that it names in the output folder. A path's own folder stands for the
 * names derived from it.
 */
final class WatchedOutputs {
  /** Looking at more takes longer than a cold start. */
  private static final int MAX_PLACES = 200;

  private final List<File> places = new ArrayList<>();
  private final List<File> outputs = new ArrayList<>();
  private final long[] timesBefore;

  /** Looks at them before the command starts. */
  WatchedOutputs(List<String> args, Path folder, ShellOptions options) {
    String outputFolder = String.valueOf(options.scriptFile().getParent());
    places.add(folder.toFile());
    // After a cd, any word may be a path of the test's own.
    boolean moved = !folder.equals(options.folder());
    for (String arg : args) {
      int start = arg.indexOf(outputFolder);
      if (start >= 0) {
        watch(new File(arg.substring(start)));
      } else if (moved) {
        watch(new File(folder.toFile(), arg.substring(arg.indexOf('=') + 1)));
      }
    }
    for (String name : Independence.outputsNamedIn(args)) {
      File output = new File(name).isAbsolute() ? new File(name) : new File(folder.toFile(), name);
      outputs.add(output);
      watch(output);
    }
    timesBefore = times();
  }

  /** What another test writes beside them counts too, which only costs time. */
  boolean mayHaveChanged() {
    for (File output : outputs) {
      if (output.exists()) {
        return true;
      }
    }
    return places.size() > MAX_PLACES || !Arrays.equals(timesBefore, times());
  }

  private void watch(File file) {
    places.add(Objects.requireNonNullElse(file.getParentFile(), file));
    watchTree(file);
  }

  private void watchTree(File file) {
    places.add(file);
    File[] entries = file.listFiles();
    for (int i = 0; entries != null && i < entries.length && places.size() <= MAX_PLACES; i++) {
      watchTree(entries[i]);
    }
  }

  private long[] times() {
    long[] times = new long[places.size()];
    for (int i = 0; i < times.length; i++) {
      times[i] = places.get(i).lastModified();
    }
    return times;
  }
}
