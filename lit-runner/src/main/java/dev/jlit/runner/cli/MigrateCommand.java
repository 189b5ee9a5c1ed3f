package dev.jlit.runner.cli;

import dev.jlit.runner.rewrite.setup.Migration;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.support.Message;
import dev.jlit.runner.workflow.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "migrate",
    description =
        "Writes the lit.toml equivalent to a suite's Python configs. It overwrites nothing.",
    footer =
        "If anything cannot carry over, it says what, writes lit.toml.new instead, and exits 1.")
final class MigrateCommand implements Callable<Integer> {
  @Parameters(arity = "0..1", paramLabel = "FOLDER", description = "The suite; by default, here.")
  String folder = ".";

  @Option(
      names = "--config-prefix",
      paramLabel = "NAME",
      description = "Convert NAME.cfg.py to NAME.toml.")
  String configPrefix = "lit";

  private final Host host;

  MigrateCommand(Host host) {
    this.host = host;
  }

  @Override
  public Integer call() {
    RunOptions options = new RunOptions(Path.of(""), host.environment()).configPrefix(configPrefix);
    Console console = new Console(host, new Settings(), List.of());
    Migration.Report report = Migration.migrate(Path.of(folder), options, console::say);
    for (String problem : report.problems()) {
      host.say(Message.warning(problem));
    }
    for (Path file : report.written()) {
      host.out().println("Wrote " + file);
    }
    if (report.problems().isEmpty()) {
      host.out().println("jlit now uses these instead of the Python configs.");
      return Main.PASSED;
    }
    host.out()
        .println("Not everything carried over. To use the files, finish them and drop the .new.");
    return Main.FAILED;
  }
}
