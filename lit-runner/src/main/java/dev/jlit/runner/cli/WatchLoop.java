package dev.jlit.runner.cli;

import dev.jlit.filecheck.explain.Terminal;
import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.engine.schedule.TestEvents;
import dev.jlit.runner.engine.watch.FileChanges;
import dev.jlit.runner.engine.watch.Watcher;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.TestId;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.run.Target;
import dev.jlit.runner.suite.config.ConfigFiles;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.support.JlitException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * {@code --watch}: runs the tests, and then again those whose files change, until the user quits.
 */
final class WatchLoop implements TestEvents {
  /** One run, which discovers the tests anew. It is left out unless the filter says to go on. */
  @FunctionalInterface
  interface Round {
    void run(RunOptions options, Predicate<Session> goOn, TestEvents events);
  }

  private static final int MAX_LISTED = 20;

  private final Host host;
  private final RunOptions options;
  private final Watcher watcher;
  private final Map<TestId, String> failing = new TreeMap<>();
  private final Set<TestId> ofThisRound = new HashSet<>();
  private boolean ran;
  private boolean broken;

  WatchLoop(List<Target> targets, RunOptions options, Host host) {
    this.host = host;
    this.options = options;
    List<Path> paths = new ArrayList<>();
    for (Target target : targets) {
      paths.add(target.path().toAbsolutePath());
    }
    watcher = new Watcher(paths, new ConfigFiles(options.configPrefix()), this::note);
  }

  /**
   * A fault in the first round ends the command. A later one is shown, so that it can be mended.
   */
  int run(Round round) {
    round.run(options, run -> starting(run, true), this);
    WatchKeys keys = new WatchKeys(host);
    while (!Signals.isShuttingDown()) {
      try {
        FileChanges changes = watcher.awaitChanges(this::announce, keys::any);
        WatchKeys.Wish wish = keys.take();
        if (wish == WatchKeys.Wish.QUIT) {
          return failing.isEmpty() && !broken ? Main.PASSED : Main.FAILED;
        }
        RunOptions ofRound = options.copy();
        ofRound
            .selection()
            .where(
                test ->
                    wish == WatchKeys.Wish.ALL
                        || (wish == WatchKeys.Wish.FAILED && failing.containsKey(test.id()))
                        || changes.concern(test));
        round.run(ofRound, run -> starting(run, !run.selected().isEmpty()), this);
        ran |= wish != null;
      } catch (JlitException e) {
        host.error(String.valueOf(e.getMessage()));
        ran = true;
        broken = true;
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        break;
      }
    }
    return Main.FAILED;
  }

  @Override
  public void finished(TestCase test, TestResult result) {
    watcher.finished(test, result);
    ofThisRound.add(test.id());
    if (result.code().isFailure()) {
      failing.put(test.id(), result.reason().lines().findFirst().orElse(result.code().label()));
    } else if (result.code() != ResultCode.SKIPPED) {
      failing.remove(test.id());
    }
  }

  private void note(String text) {
    host.say("jlit: note: " + Terminal.harmless(text));
  }

  private void announce() {
    if (ran) {
      List<TestId> earlier =
          failing.keySet().stream().filter(id -> !ofThisRound.contains(id)).toList();
      if (!earlier.isEmpty()) {
        host.out().println("\nStill failing from earlier rounds (" + earlier.size() + "):");
      }
      earlier.stream()
          .limit(MAX_LISTED)
          .forEach(
              id ->
                  host.out()
                      .println(Terminal.harmless("  " + id.fullName() + ": " + failing.get(id))));
      host.say("\njlit: watching for changes; " + WatchKeys.HELP);
    }
    ran = false;
  }

  private boolean starting(Session run, boolean hasWork) {
    watcher.starting(run.discovered(), hasWork);
    failing
        .keySet()
        .retainAll(run.discovered().stream().map(TestCase::id).collect(Collectors.toSet()));
    ofThisRound.clear();
    broken = false;
    ran = hasWork;
    return hasWork;
  }
}
