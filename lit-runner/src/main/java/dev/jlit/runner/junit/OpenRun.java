package dev.jlit.runner.junit;

import dev.jlit.runner.process.ProcessScope;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.run.Target;
import dev.jlit.runner.schedule.Session;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.support.Message;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Discovered tests, whose processes and temporary folder do not outlive a JVM that is stopped. */
final class OpenRun implements AutoCloseable {
  private final Session run;
  private final Thread hook;

  /**
   * @throws JlitException if a config is at fault, or a path or the filters give no test
   */
  OpenRun(List<Path> paths, RunOptions options, Consumer<Message> messages) {
    List<String> empty = new ArrayList<>();
    Consumer<Message> watcher =
        message -> {
          if (message.text().startsWith("input '")
              && message.text().contains("contained no tests")) {
            empty.add(message.text());
          }
          messages.accept(message);
        };
    List<Target> targets = paths.stream().map(Target::of).toList();
    run = Session.open(targets, options, watcher, new ProcessScope());
    if (!empty.isEmpty() || run.matching().isEmpty()) {
      run.close();
      throw new JlitException(
          empty.isEmpty()
              ? "filter did not match any tests (of " + run.discovered().size() + " discovered)"
              : String.join("\n", empty));
    }
    hook = new Thread(this::abandon, "jlit-shutdown");
    Runtime.getRuntime().addShutdownHook(hook);
  }

  /** The same, but an error includes what was said on the way, which is often its cause. */
  static OpenRun withMessagesInErrors(List<Path> paths, RunOptions options) {
    List<String> said = new ArrayList<>();
    try {
      return new OpenRun(paths, options, message -> said.add(message.text()));
    } catch (JlitException e) {
      String error = String.valueOf(e.getMessage());
      said.removeIf(error::contains);
      said.add(0, error);
      throw new JlitException(String.join("\n", said));
    }
  }

  Session run() {
    return run;
  }

  private void abandon() {
    run.cancel("the JVM is shutting down");
    run.close();
  }

  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException e) {
      return; // The hook is running.
    }
    run.close();
  }
}
