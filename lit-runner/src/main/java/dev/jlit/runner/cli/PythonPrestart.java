package dev.jlit.runner.cli;

import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.suite.python.PythonConfigs;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Starts Python if a word of the command line looks like the path of a suite that needs it. */
final class PythonPrestart extends Thread {
  /** A folder with a config, its inputs and outputs, and a test or two. */
  private static final int FEW_ENTRIES = 5;

  private final List<String> words;
  private final Map<String, String> environment;
  private final ProcessScope scope;
  private volatile boolean startedForMany;

  PythonPrestart(List<String> words, Map<String, String> environment, ProcessScope scope) {
    super("jlit-head-start");
    this.words = words;
    this.environment = environment;
    this.scope = scope;
    setDaemon(true);
  }

  @Override
  public void run() {
    try {
      Path folder = Path.of("").toAbsolutePath();
      for (String word : words) {
        if (new File(word).exists()
            && PythonConfigs.startAheadFor(Path.of(word), folder, environment, scope)) {
          String[] entries = new File(word).list();
          startedForMany = entries != null && entries.length > FEW_ENTRIES;
          return;
        }
      }
    } catch (RuntimeException | VirtualMachineError e) {
      // The run meets the same fault, and reports it.
    }
  }

  /** Says whether Python was started, for what looks like more than a test or two. */
  boolean await() {
    try {
      join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return startedForMany;
  }
}
