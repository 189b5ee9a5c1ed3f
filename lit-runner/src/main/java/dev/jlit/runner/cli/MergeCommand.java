package dev.jlit.runner.cli;

import dev.jlit.runner.cli.console.Display;
import dev.jlit.runner.cli.console.Focus;
import dev.jlit.runner.cli.console.Summary;
import dev.jlit.runner.gate.Merge;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.util.RepositoryRoot;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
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

  @Mixin ReportFlags reportFlags = new ReportFlags();
  @Mixin BaselineFlags baselineFlags = new BaselineFlags();

  @Option(names = "--allow-empty-runs", description = "Exit 0 even if no shard executed a test.")
  boolean allowEmpty;

  @Spec @Nullable CommandSpec spec;

  private final Host host;

  MergeCommand(Host host) {
    this.host = host;
  }

  @Override
  public Integer call() {
    reportFlags.prepare("lit", host);
    for (Path file : files) {
      reportFlags.protect(file, "a file to merge");
    }
    Display display = new OutputFlags().display(host);
    Gate gate = new Gate(reportFlags, baselineFlags, display, host, Objects.requireNonNull(spec));
    RunResult run = Merge.of(files, RepositoryRoot.of(Path.of(""), host.environment()));
    Focus focus = gate.admit(run);
    if (allowEmpty) {
      run = run.withSetup(run.setup().withRequiresTests(false));
    }
    host.out()
        .println("-- Merged: " + files.size() + (files.size() == 1 ? " shard --" : " shards --"));
    new Summary(display, focus, host.out()).print(run);
    if (!run.isComplete()) {
      host.error(run.stopCause());
    }
    EmptyRun.explain(run, host);
    return gate.conclude(run);
  }
}
