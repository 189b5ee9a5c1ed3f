package dev.jlit.runner.shell.internal;

import dev.jlit.runner.shell.common.ShellOptions;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The places where a command may leave a file for a later one: its working folder, and each path
 * that it names in the output folder. A path's own folder stands for the names derived from it.
 */
public final class WatchedOutputs {
  private final List<File> places = new ArrayList<>();
  private final long[] timesBefore;
  private boolean namesFolder;

  /** Looks at them before the command starts. */
  public WatchedOutputs(List<String> args, Path folder, ShellOptions options) {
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
    timesBefore = times();
  }

  /** What another test writes beside them counts too, which only costs time. */
  public boolean mayHaveChanged() {
    return namesFolder || !Arrays.equals(timesBefore, times());
  }

  private void watch(File file) {
    namesFolder |= file.isDirectory();
    places.add(file);
    places.add(file.getParentFile());
  }

  private long[] times() {
    long[] times = new long[places.size()];
    for (int i = 0; i < times.length; i++) {
      times[i] = places.get(i).lastModified();
    }
    return times;
  }
}
