package dev.jlit.runner.engine.watch;

import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.suite.config.ConfigFiles;
import dev.jlit.runner.suite.config.TestCase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Follows the files of some tests from one run to the next. Call {@link #starting} before each run
 * and {@link #awaitChanges} after it.
 */
public final class Watcher {
  private static final long PAUSE_MILLIS = 200;

  private static final long SAVE_MILLIS = 30;
  private static final long LINK_MILLIS = 500;

  /** Looking takes at most a tenth of the time; where events tell of changes, next to none. */
  private static final int PAUSE_FACTOR = 10;

  private static final int PAUSE_FACTOR_WITH_EVENTS = 200;

  private final ConfigFiles configFiles;
  private final Set<Path> trees = new HashSet<>();
  private final Set<Path> folders = new HashSet<>();
  private final Set<Path> configFolders = new HashSet<>();
  private final ToolUse tools = new ToolUse();
  private final AccessedFiles named = new AccessedFiles();
  private final TestWrites testWrites;
  private final FolderEvents events = new FolderEvents();
  private long pause;
  private FileStamps last = new FileStamps();
  private boolean testsRan;

  /** The targets are the absolute paths that the user named. The notes are for the user. */
  public Watcher(List<Path> targets, ConfigFiles configFiles, Consumer<String> notes) {
    testWrites = new TestWrites(notes);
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
    tools.forgetLookups();
    int known = folders.size();
    for (TestCase test : discovered) {
      Path folder = test.paths().sourceFolder();
      if (folders.add(folder)) {
        trees.add(folder.resolve("Inputs"));
        addConfigFolders(folder);
      }
    }
    if (folders.size() > known) {
      last.extendBy(snapshot());
    }
  }

  /** Notes the programs that a test has started, and the files that its commands name. */
  public void finished(TestCase test, TestResult result) {
    FileStamps fresh = new FileStamps();
    tools.note(test, result).forEach(fresh::addNamed);
    named.note(test, result).forEach(fresh::addNamed);
    last.extendBy(fresh);
  }

  private void addConfigFolders(Path start) {
    Path folder = start;
    while (folder != null && configFolders.add(folder)) {
      folder = folder.getParent();
    }
  }

  /**
   * Waits until some file has changed and the changes have stopped, or until the user asks for a
   * run.
   */
  public FileChanges awaitChanges(Runnable whenWatching, BooleanSupplier asked)
      throws InterruptedException {
    FileStamps idle = testsRan ? snapshot() : last;
    testsRan = false;
    Set<Path> changed = idle.changedSince(last);
    changed.removeIf(named::isOutput);
    Set<Path> duringRun = testWrites.editsAmong(changed);
    whenWatching.run();
    last = idle;
    if (!tools.usersOf(duringRun).isEmpty()) {
      settle(LINK_MILLIS);
    }
    Set<Path> whileIdle = last.changedSince(idle);
    while (duringRun.isEmpty() && whileIdle.isEmpty() && !asked.getAsBoolean()) {
      boolean told = awaitEvent(asked);
      last = snapshot();
      whileIdle = last.changedSince(idle);
      boolean rebuilt = !tools.usersOf(whileIdle).isEmpty();
      if (rebuilt || (!told && !whileIdle.isEmpty())) {
        settle(rebuilt ? LINK_MILLIS : PAUSE_MILLIS);
        whileIdle = last.changedSince(idle);
      }
    }
    testWrites.editedBetweenRuns(whileIdle);
    Set<Path> all = new HashSet<>(duringRun);
    all.addAll(whileIdle);
    boolean config =
        all.stream().anyMatch(file -> configFiles.isConfig(String.valueOf(file.getFileName())));
    Set<Path> users = tools.usersOf(all);
    users.addAll(named.readersOf(all));
    return new FileChanges(all, users, config);
  }

  /** Returns false once it is time to look anyway. An editor's burst of events counts as one. */
  private boolean awaitEvent(BooleanSupplier asked) throws InterruptedException {
    long end = System.nanoTime() + pause * 1_000_000;
    boolean told = false;
    while (!told && System.nanoTime() - end < 0 && !asked.getAsBoolean()) {
      told = events.await(PAUSE_MILLIS / 2);
    }
    boolean more = told;
    while (more && System.nanoTime() - end < 0) {
      more = events.await(SAVE_MILLIS);
    }
    return told;
  }

  private void settle(long millis) throws InterruptedException {
    FileStamps before;
    do {
      before = last;
      Thread.sleep(millis);
      last = snapshot();
    } while (!last.changedSince(before).isEmpty());
  }

  private FileStamps snapshot() {
    long start = System.nanoTime();
    FileStamps snapshot = new FileStamps();
    for (Path tree : trees) {
      snapshot.add(tree, Integer.MAX_VALUE, name -> true);
    }
    for (Path folder : folders) {
      snapshot.add(folder, 1, name -> true);
    }
    for (Path folder : configFolders) {
      snapshot.add(folder, 1, configFiles::isConfig);
    }
    tools.tools().forEach(snapshot::addNamed);
    named.inputs().forEach(snapshot::addNamed);
    long millis = (System.nanoTime() - start) / 1_000_000;
    pause =
        Math.max(
            PAUSE_MILLIS,
            millis * (events.cover(snapshot.folders()) ? PAUSE_FACTOR_WITH_EVENTS : PAUSE_FACTOR));
    return snapshot;
  }
}
