package dev.jlit.runner.cli;

import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.toolchain.jobs.JobsTool;
import dev.jlit.runner.util.IoErrors;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "jobs",
    sortOptions = false,
    description =
        "Lists the jobs in the output of clang -### or -v, gcc -###, nvcc --dryrun or hipcc.",
    footer = "Exits 1 if the input has no jobs.")
final class JobsCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "FILE",
      arity = "0..1",
      description = "A build log. The default is standard input.")
  String file = "-";

  @Option(names = "--flags", description = "Print every option, one on a line, in a stable form.")
  boolean flags;

  private final Host host;

  JobsCommand(Host host) {
    this.host = host;
  }

  @Override
  public Integer call() {
    try (InputStream input = file.equals("-") ? System.in : Files.newInputStream(Path.of(file))) {
      return JobsTool.print(input, flags, host.out(), host.err());
    } catch (IOException e) {
      throw new JlitException("cannot read " + file + ": " + IoErrors.describe(e), e);
    }
  }
}
