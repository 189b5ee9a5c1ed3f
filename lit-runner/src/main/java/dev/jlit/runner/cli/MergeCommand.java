package dev.jlit.runner.cli;

import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.workflow.Gate;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "merge",
    sortOptions = false,
    usageHelpWidth = 100,
    description = "Joins the -o files of a run's shards into the results of the whole run.",
    footer =
        "Exits as the whole run would have, or 2 if a shard is missing, doubled or from another run.")
final class MergeCommand implements Callable<Integer> {
  @Parameters(arity = "1..*", paramLabel = "FILE", description = "The JSON of each shard.")
  List<Path> files = new ArrayList<>();

  @Option(names = "--allow-empty-runs", description = "Exit 0 even if no shard executed a test.")
  boolean allowEmpty;

  @Spec @Nullable CommandSpec spec;

  private final Host host;
  private final SettingOptions flags;

  MergeCommand(Host host, SettingOptions flags) {
    this.flags = flags;
    this.host = host;
  }

  @Override
  public Integer call() {
    RunOptions options = flags.runOptions(host);
    options.selection().allowEmptyRuns(allowEmpty);
    List<String> arguments =
        Objects.requireNonNull(spec).root().commandLine().getParseResult().originalArgs();
    Console console = new Console(host, flags.settings(), arguments);
    Gate gate = new Gate(options, console);
    RunResult run = gate.merge(files, options);
    console.focusOn(run.setup(), gate.judgeOfTests(run.setup()), run.tests().size());
    host.out()
        .println("-- Merged: " + files.size() + (files.size() == 1 ? " shard --" : " shards --"));
    console.printSummary(run);
    if (!run.isComplete()) {
      host.error(run.stopCause());
    }
    console.printConclusion(run);
    return gate.conclude(run).passed() ? Main.PASSED : Main.FAILED;
  }
}
