package dev.jlit.runner.cli;

import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.rewrite.Update;
import dev.jlit.runner.rewrite.generate.Generation;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.workflow.Workflow;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "generate",
    sortOptions = false,
    description = "Runs a test's RUN lines and writes its checks. Hand-written lines stay.",
    footer = "Exits 1 if it had to leave a test as it was.")
final class GenerateCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "A test, or a folder of tests.")
  List<String> paths = new ArrayList<>();

  @Option(
      names = "--add-prefixes",
      description = "Give a check prefix of its own to each RUN line that has none.")
  boolean addPrefixes;

  @Option(
      names = "--split",
      description = "Give differing checks a prefix per version. --matrix implies it.")
  boolean split;

  @Option(
      names = {"-q", "--quiet"},
      description = "Do not show the new checks.")
  boolean quiet;

  private final Host host;
  private final SettingOptions flags;
  private int status = Main.PASSED;

  GenerateCommand(Host host, SettingOptions flags) {
    this.flags = flags;
    this.host = host;
  }

  @Override
  public Integer call() throws IOException {
    RunOptions options = flags.runOptions(host);
    ProcessScope scope = new ProcessScope();
    Signals signals = new Signals(scope.cancellation());
    try (signals;
        Workflow workflow = host.open(Targets.parse(paths), options, scope)) {
      new Generation(workflow.session(), Path.of(""), host::sayUnlabelled)
          .addPrefixes(addPrefixes)
          .split(split || !options.matrix().isEmpty())
          .generateAll(this::print);
    }
    return status;
  }

  private void print(TestCase test, Update update) {
    String name = test.id().testName();
    if (update instanceof Update.Applied applied) {
      host.out().println((applied.diff().isEmpty() ? "UNCHANGED: " : "GENERATED: ") + name);
      if (!quiet) {
        applied.diff().forEach(host.out()::println);
      }
    } else if (update instanceof Update.Refused refused) {
      status = Main.FAILED;
      host.out().println("NOT GENERATED: " + name);
      refused.reason().lines().forEach(line -> host.out().println("  " + line));
    }
  }
}
