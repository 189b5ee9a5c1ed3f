package dev.jlit.runner.watch;

import dev.jlit.runner.config.ConfigFiles;
import dev.jlit.runner.config.TestCase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Follows the files of some tests from one run to the next. Call {@link #starting} before each run
 * and {@link #awaitChanges} after it.
 */
public final class Watcher {
  private static final long PAUSE_MILLIS = 200;

  /** In a large suite, looking takes at most a tenth of the time. */
  private static final int PAUSE_FACTOR = 10;

  private final ConfigFiles configFiles;
  private final Set<Path> trees = new HashSet<>();
  private final Set<Path> folders = new HashSet<>();
  private final Set<Path> configFolders = new HashSet<>();
  private Snapshot last = new Snapshot();
  private boolean testsRan;

  /** The targets are the absolute paths that the user named. */
  public Watcher(List<Path> targets, ConfigFiles configFiles) {
    this.configFiles = configFiles;
    for (Path target : targets) {
      if (Files.isDirectory(target)) {
        trees.add(target.normalize());
      }
      addConfigFolders(target.normalize());
    }
  }

  /** Notes the discovered tests, the state of their files, and whether any of them will run. */
  public void starting(List<TestCase> discovered, boolean anyWillRun) {
    testsRan = anyWillRun;
    int known = folders.size();
    for (TestCase test : discovered) {
      Path folder = test.paths().sourceFolder();
      if (folders.add(folder)) {
        trees.add(folder.resolve("Inputs"));
        addConfigFolders(folder);
      }
    }
    // The older state is the better one, since it tells of edits made while tests were discovered.
    if (folders.size() > known) {
      last = snapshot();
    }
  }

  private void addConfigFolders(Path start) {
    Path folder = start;
    while (folder != null && configFolders.add(folder)) {
      folder = folder.getParent();
    }
  }

  /** Waits until some file has changed, and then until the changes stop. */
  public Changes awaitChanges(Runnable whenWatching) throws InterruptedException {
    Snapshot idle = testsRan ? snapshot() : last;
    testsRan = false;
    whenWatching.run();
    // Tests write files too. So what changed during the run counts only if it is a test or a
    // config.
    Set<Path> duringRun = idle.changedSince(last);
    boolean settled = true;
    last = idle;
    long pause = PAUSE_MILLIS;
    while (!settled || (duringRun.isEmpty() && last.changedSince(idle).isEmpty())) {
      Thread.sleep(pause);
      long start = System.nanoTime();
      Snapshot now = snapshot();
      pause = Math.max(PAUSE_MILLIS, PAUSE_FACTOR * (System.nanoTime() - start) / 1_000_000);
      settled = now.changedSince(last).isEmpty();
      last = now;
    }
    Set<Path> whileIdle = last.changedSince(idle);
    Set<Path> all = new TreeSet<>(duringRun);
    all.addAll(whileIdle);
    boolean config =
        all.stream().anyMatch(file -> configFiles.isConfig(String.valueOf(file.getFileName())));
    return new Changes(all, whileIdle, config);
  }

  private Snapshot snapshot() {
    Snapshot snapshot = new Snapshot();
    for (Path tree : trees) {
      snapshot.add(tree, Integer.MAX_VALUE, name -> true);
    }
    for (Path folder : folders) {
      snapshot.add(folder, 1, name -> true);
    }
    for (Path folder : configFolders) {
      snapshot.add(folder, 1, configFiles::isConfig);
    }
    return snapshot;
  }
}
