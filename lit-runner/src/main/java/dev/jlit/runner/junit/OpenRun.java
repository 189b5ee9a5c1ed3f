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
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Discovered tests, whose processes and temporary folder do not outlive a JVM that is stopped. */
final class OpenRun implements AutoCloseable {
  private final Session run;
  private final Settings settings;
  private final Thread hook;
  private volatile Consumer<Message> listener;

  /**
   * @throws JlitException if a config is at fault, a path has no test, or the test class has a
   *     filter or a param that is of no use. It includes what was said on the way, which is often
   *     its cause.
   */
  OpenRun(List<Path> paths, RunOptions options, Settings settings, Consumer<Message> messages) {
    this.settings = settings;
    List<Message> said = new ArrayList<>();
    listener = said::add;
    try {
      run = open(paths, options, said);
    } catch (JlitException e) {
      String error = String.valueOf(e.getMessage());
      List<String> lines = new ArrayList<>(List.of(error));
      said.stream().map(Message::text).filter(text -> !error.contains(text)).forEach(lines::add);
      throw new JlitException(String.join("\n", lines));
    }
    said.forEach(messages);
    listener = messages;
    hook = new Thread(this::abandon, "jlit-shutdown");
    Runtime.getRuntime().addShutdownHook(hook);
  }

  private Session open(List<Path> paths, RunOptions options, List<Message> said) {
    List<Target> targets = paths.stream().map(Target::of).toList();
    Session opened =
        Session.open(targets, options, message -> listener.accept(message), new ProcessScope());
    List<String> faults = new ArrayList<>();
    said.stream()
        .map(Message::text)
        .filter(text -> text.startsWith("input '") && text.contains("contained no tests"))
        .forEach(faults::add);
    opened.unreadParams().stream()
        .filter(param -> keyOf(param).isEmpty())
        .forEach(param -> faults.add("no suite of this run reads the param '" + param + "'"));
    if (opened.matching().isEmpty()
        && !settings.has(Settings.FILTER)
        && !options.selection().allowsEmptyRuns()) {
      faults.add(
          "filter did not match any tests (of " + opened.discovered().size() + " discovered)");
    }
    if (!faults.isEmpty()) {
      opened.close();
      throw new JlitException(String.join("\n", faults));
    }
    return opened;
  }

  /** The setting that gives the param, or "" if the test class does. */
  private String keyOf(String param) {
    return Stream.of(Settings.PARAM + param, Settings.MATRIX + param)
        .filter(settings::has)
        .findFirst()
        .orElse("");
  }

  Session run() {
    return run;
  }

  /** Tells which of the build's settings these suites have a use for. */
  void tell(SettingUse use) {
    RunOptions options = run.options();
    for (Set<String> params : List.of(options.params().keySet(), options.matrix().keySet())) {
      for (String param : params) {
        if (run.unreadParams().contains(param)) {
          use.unused(keyOf(param), "no suite of this run reads " + keyOf(param), settings);
        } else {
          use.used(keyOf(param));
        }
      }
    }
    if (!run.matching().isEmpty()) {
      use.used(Settings.FILTER);
    } else if (!options.selection().allowsEmptyRuns()) {
      use.unused(Settings.FILTER, Settings.FILTER + " did not match any tests", settings);
    }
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
