package dev.jlit.runner.cli;

import dev.jlit.runner.config.ConfigFiles;
import dev.jlit.runner.run.Selection;
import dev.jlit.runner.run.Target;
import dev.jlit.runner.schedule.Session;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.watch.Watcher;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** {@code --watch}: runs the tests, and then again those whose files change, until a signal. */
final class WatchLoop {
  /** One run, which discovers the tests anew. It is left out unless the filter says to go on. */
  @FunctionalInterface
  interface Round {
    void run(Predicate<Session> goOn);
  }

  private final Host host;
  private final Selection selection;
  private final Watcher watcher;
  private boolean ran;

  WatchLoop(List<Target> targets, Selection selection, String configPrefix, Host host) {
    this.host = host;
    this.selection = selection;
    List<Path> paths = new ArrayList<>();
    for (Target target : targets) {
      paths.add(target.path().toAbsolutePath());
    }
    watcher = new Watcher(paths, new ConfigFiles(configPrefix));
  }

  /**
   * A fault in the first round ends the command. A later one is shown, so that it can be mended.
   */
  int run(Round round) {
    round.run(run -> starting(run, true));
    while (!Signals.isShuttingDown()) {
      try {
        selection.where(watcher.awaitChanges(this::announce)::concern);
        round.run(run -> starting(run, !run.selected().isEmpty()));
      } catch (JlitException e) {
        host.error(String.valueOf(e.getMessage()));
        ran = true;
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        break;
      }
    }
    return Main.FAILED;
  }

  private void announce() {
    if (ran) {
      host.say("\njlit: watching for changes; Ctrl-C stops");
    }
    ran = false;
  }

  private boolean starting(Session run, boolean hasWork) {
    watcher.starting(run.discovered(), hasWork);
    ran = hasWork;
    return hasWork;
  }
}
