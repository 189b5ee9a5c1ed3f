package dev.jlit.runner.cli;

import dev.jlit.runner.setup.NewSuite;
import dev.jlit.runner.util.ShellQuoting;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "init",
    description = "Starts a suite: a lit.toml and two tests. It overwrites nothing.")
final class InitCommand implements Callable<Integer> {
  @Parameters(arity = "0..1", paramLabel = "FOLDER", description = "Where; by default, here.")
  String folder = ".";

  private final Host host;

  InitCommand(Host host) {
    this.host = host;
  }

  @Override
  public Integer call() {
    for (Path file : NewSuite.create(Path.of(folder))) {
      host.out().println("Wrote " + file.normalize());
    }
    host.out().println("Run the tests with: " + host.launcher() + " " + ShellQuoting.quote(folder));
    return Main.PASSED;
  }
}
