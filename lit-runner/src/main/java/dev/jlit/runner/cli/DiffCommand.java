package dev.jlit.runner.cli;

import static java.util.Objects.requireNonNull;

import dev.jlit.runner.ci.drift.BuildObserver;
import dev.jlit.runner.ci.drift.Observer;
import dev.jlit.runner.ci.drift.RunScope;
import dev.jlit.runner.ci.drift.Snapshot;
import dev.jlit.runner.ci.drift.SuiteObserver;
import dev.jlit.runner.ci.drift.ToolchainComparison;
import dev.jlit.runner.ci.report.DiffTable;
import dev.jlit.runner.ci.report.Upgrade;
import dev.jlit.runner.ci.store.SetupRecorder;
import dev.jlit.runner.cli.console.ProgressBar;
import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.os.process.TemporaryFolder;
import dev.jlit.runner.result.ToolchainDiff;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.workflow.Reports;
import dev.jlit.runner.workflow.Workflow;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "diff",
    sortOptions = false,
    description =
        "Runs the commands of tests, or dry runs of a compile_commands.json, under each toolchain,"
            + " and lists what changed.",
    footer = "Exits 0 if nothing differs, 1 if something does, 2 if it could not tell.")
final class DiffCommand implements Callable<Integer> {
  @Parameters(paramLabel = "PATH", description = "A test, a folder, or one compile_commands.json.")
  List<String> paths = new ArrayList<>();

  @Option(names = "--snapshot", paramLabel = "FILE", description = "Compare this run with FILE.")
  @Nullable Path snapshot;

  @Option(names = "--write-snapshot", paramLabel = "FILE", description = "Save this run in FILE.")
  @Nullable Path newSnapshot;

  @Option(
      names = "--code",
      description =
          "Really compile a compile_commands.json, into a scratch folder, and compare its kernels and objects.")
  boolean code;

  @Option(names = "--all", description = "Give each variant of a change a row, and cut none short.")
  boolean all;

  @Option(
      names = {"-j", "--workers"},
      paramLabel = "N",
      description = "Run N commands at once.")
  int workers = Runtime.getRuntime().availableProcessors();

  @Mixin UpgradeReports reportOptions = new UpgradeReports();

  private final Host host;
  private final SettingOptions flags;

  /** Whether the run does not look for the test of this name. A build is always taken whole. */
  private Predicate<String> isLeftOut = name -> false;

  /** What the reports say was not compared, beside the comparison's own gaps. */
  private final List<String> omissions = new ArrayList<>();

  /** The same for tests, which is known once they have run. */
  private Supplier<List<String>> unseenTests = List::of;

  private @Nullable Reports reports;

  DiffCommand(Host host, SettingOptions flags) {
    this.flags = flags;
    this.host = host;
  }

  @Override
  public Integer call() {
    if (workers < 1) {
      throw new JlitException("--workers needs a number above 0");
    }
    RunOptions options = flags.runOptions(host).workers(workers);

    Reports files = reportOptions.open(host);
    Stream.of(snapshot, newSnapshot)
        .filter(Objects::nonNull)
        .forEach(file -> files.protect(file, "the snapshot"));
    reports = files;
    Snapshot stored = snapshot == null ? null : Snapshot.read(snapshot);
    if (newSnapshot != null) {
      Snapshot.requireReplaceable(newSnapshot);
    }
    ProcessScope scope = new ProcessScope();
    Signals signals = new Signals(scope.cancellation());
    try (signals) {
      boolean isBuild = paths.size() == 1 && paths.get(0).endsWith(".json");
      if (code && !isBuild) {
        throw new JlitException(
            "--code is for a compile_commands.json; tests are always really run");
      }
      return isBuild ? compareBuild(options, stored, scope) : compareTests(options, stored, scope);
    } catch (CancellationException e) {
      throw new JlitException(Signals.CAUSE, e);
    }
  }

  /** A matrix of one toolchain with itself asks whether two runs agree. */
  private static boolean repeatsValue(RunOptions options) {
    return options.matrix().values().stream().anyMatch(values -> values.size() > 1);
  }

  private int compareTests(RunOptions options, @Nullable Snapshot stored, ProcessScope scope) {
    try (Workflow workflow = host.open(Targets.parse(paths), options, scope)) {
      Session run = workflow.session();
      requireNonNull(reports).protectTests(run.discovered());
      isLeftOut = new RunScope(run)::leavesOut;
      new SetupRecorder(run, Optional.empty())
          .setup()
          .warnings()
          .forEach(idle -> host.say("jlit: " + idle));
      SuiteObserver observer = new SuiteObserver(run);
      unseenTests = observer::omissions;
      return compare(observer, options, stored);
    }
  }

  private int compareBuild(RunOptions options, @Nullable Snapshot stored, ProcessScope scope) {
    Map<String, String> environment = new HashMap<>(host.environment());
    List<String> path = new ArrayList<>(options.extraPath());
    path.replaceAll(folder -> Path.of(folder).toAbsolutePath().toString());
    path.add(Programs.pathVariable(environment));
    environment.put("PATH", String.join(File.pathSeparator, path));
    environment.remove("LIT_PRESERVES_TMP");
    TemporaryFolder folder = new TemporaryFolder(environment);
    try {
      Path file = Path.of(paths.get(0));
      BuildObserver build = new BuildObserver(file, options, folder.addTo(environment), scope);
      if (code) {
        build.compiling(host.terminal() ? ProgressBar.forPasses(host.out()) : (done, total) -> {});
      }
      return compare(build, options, stored);
    } finally {
      folder.delete(host::sayUnlabelled);
    }
  }

  private int compare(Observer observer, RunOptions options, @Nullable Snapshot stored) {
    try (ToolchainComparison comparison = new ToolchainComparison(observer)) {
      requireTwoSides(options, comparison.hasMatrix());
      if (comparison.hasMatrix()) {
        return print(comparison.compareMatrix());
      }
      boolean usesSnapshot = stored != null || newSnapshot != null;
      return usesSnapshot
          ? conclude(comparison, stored)
          : print(List.of(comparison.compareWithItself()));
    }
  }

  private void requireTwoSides(RunOptions options, boolean hasMatrix) {
    boolean usesSnapshot = snapshot != null || newSnapshot != null;
    if (hasMatrix && usesSnapshot) {
      throw new JlitException("a snapshot holds one toolchain; choose it with -D, not a matrix");
    }
    if (reportOptions.areWanted() && snapshot == null && newSnapshot != null) {
      throw new JlitException("--write-snapshot alone compares nothing, so there is no report");
    }
    if (!hasMatrix && !usesSnapshot && !repeatsValue(options)) {
      throw new JlitException(
          "name two toolchains, as in --matrix clang=clang-19,clang-22, or a --snapshot");
    }
  }

  private int conclude(ToolchainComparison comparison, @Nullable Snapshot stored) {
    int status = Main.PASSED;
    if (stored != null) {
      Snapshot covered = stored.filter(isLeftOut.negate());
      if (covered.hasFormat1()) {
        omissions.add("binaries and many numbers, which a snapshot of 0.2.0 lacks");
      }
      if (covered.size() < stored.size()) {
        omissions.add(
            stored.size() - covered.size() + " of the snapshot's tests, outside the paths given");
      }
      status = print(List.of(comparison.compareWith(covered, String.valueOf(snapshot))));
      if (covered.hasFormat1()) {
        host.say(
            "jlit: warning: %s is of 0.2.0, and lacks binaries, the places of messages and many numbers; write it again"
                .formatted(snapshot));
      }
      if (covered.size() < stored.size()) {
        host.out()
            .printf(
                "  outside the paths given: %d of the snapshot's tests%n",
                stored.size() - covered.size());
      }
    }
    if (newSnapshot != null) {
      Snapshot now = comparison.record();
      ToolchainDiff self = now.summary();
      if (self.commands() == 0) {
        throw new JlitException("no command ran, so no snapshot is written");
      }
      self.gaps().forEach(gap -> host.say("jlit: warning: " + gap.example() + ": " + gap.text()));
      now.update(newSnapshot, isLeftOut);
      host.out().println("Wrote " + newSnapshot);
      self.noiseLine().ifPresent(line -> host.out().println("  " + line));
    }
    return status;
  }

  private int print(List<ToolchainDiff> diffs) {
    for (int i = 0; i < diffs.size(); i++) {
      host.out().print(i == 0 ? "" : System.lineSeparator());
      new DiffTable(host.out(), all).print(diffs.get(i), Integer.MAX_VALUE);
    }
    omissions.addAll(unseenTests.get());
    requireNonNull(reports).writeUpgrades(Upgrade.ofDiffs(diffs, omissions));
    if (diffs.stream().anyMatch(diff -> diff.differing() > 0)) {
      return Main.FAILED;
    }
    if (diffs.stream().anyMatch(diff -> diff.commands() == 0 && diff.gaps().isEmpty())) {
      host.error(
          "no tool ran under both toolchains; filters such as cat and echo are not compared");
      return Main.ERROR;
    }
    if (diffs.stream().anyMatch(diff -> !diff.gaps().isEmpty())) {
      host.error("not everything was compared, so the toolchains may differ");
      return Main.ERROR;
    }
    return Main.PASSED;
  }
}
