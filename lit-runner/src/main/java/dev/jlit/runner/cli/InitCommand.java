package dev.jlit.runner.cli;

import dev.jlit.runner.rewrite.setup.GpuTemplate;
import dev.jlit.runner.rewrite.setup.NewSuite;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.ShellQuoting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "init",
    description = "Starts a suite: a lit.toml and tests to begin with. It overwrites nothing.")
final class InitCommand implements Callable<Integer> {
  @Parameters(arity = "0..1", paramLabel = "FOLDER", description = "Where; by default, here.")
  String folder = ".";

  @Option(
      names = "--template",
      paramLabel = "NAME",
      description = "cuda, hip or nvcc: one test for that compiler, with generated checks.")
  @Nullable GpuTemplate template;

  private final Host host;
  private final SettingOptions flags;

  InitCommand(Host host, SettingOptions flags) {
    this.flags = flags;
    this.host = host;
  }

  @Override
  public Integer call() throws IOException {
    GpuTemplate gpu = template;
    List<Path> files =
        gpu == null ? NewSuite.create(Path.of(folder)) : NewSuite.create(Path.of(folder), gpu);
    for (Path file : files) {
      host.out().println("Wrote " + file.normalize());
    }
    if (gpu != null && !generate(files.get(files.size() - 1))) {
      return Main.FAILED;
    }
    host.out().println("Run the tests with: " + host.launcher() + " " + ShellQuoting.quote(folder));
    if (gpu != null) {
      host.out()
          .printf(
              "Keep what the compiler does, for an upgrade to be held against, with: %s diff %s --write-snapshot snapshot.json%n",
              host.launcher(), ShellQuoting.quote(folder));
    }
    return Main.PASSED;
  }

  private boolean generate(Path test) throws IOException {
    GenerateCommand command = new GenerateCommand(host, flags);
    command.paths = List.of(test.toString());

    command.quiet = true;
    try {
      if (command.call() == Main.PASSED) {
        return true;
      }
    } catch (JlitException e) {
      host.say("jlit: " + e.getMessage());
    }
    host.say(
        "jlit: the test has no checks yet. Once its compiler works, run: %s generate %s"
            .formatted(host.launcher(), ShellQuoting.quote(test.normalize().toString())));
    return false;
  }
}
