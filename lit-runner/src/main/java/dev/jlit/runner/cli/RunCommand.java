package dev.jlit.runner.cli;

import dev.jlit.runner.cli.console.ConsoleListener;
import dev.jlit.runner.cli.console.Display;
import dev.jlit.runner.cli.console.Focus;
import dev.jlit.runner.cli.console.Summary;
import dev.jlit.runner.cli.console.UpdatePrinter;
import dev.jlit.runner.edit.Updater;
import dev.jlit.runner.generate.Generator;
import dev.jlit.runner.process.ProcessScope;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.run.Target;
import dev.jlit.runner.schedule.Session;
import dev.jlit.runner.schedule.TestEvents;
import dev.jlit.runner.schedule.TestTimes;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.support.Message;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code jlit [options] PATH...}: runs tests. */
@Command(
    name = "jlit",
    sortOptions = false,
    usageHelpWidth = 100,
    customSynopsis = {"jlit [options] PATH...", "       jlit COMMAND [--help] ..."},
    description = "Runs lit tests. LIT_OPTS holds further options, and @FILE one on each line.",
    footer = "Exits 0 if all passed, 1 if a test failed or never ran, 2 on any other error.")
final class RunCommand implements Callable<Integer> {
  private static final String INTERRUPTED = "interrupted by a signal";

  @Parameters(
      paramLabel = "PATH",
      description = "A test or a folder. PATH:LINE stops after that RUN line.")
  List<String> paths = new ArrayList<>();

  @Mixin ConfigFlags configFlags = new ConfigFlags();
  @Mixin OutputFlags outputFlags = new OutputFlags();
  @Mixin ExecutionFlags executionFlags = new ExecutionFlags();
  @Mixin SelectionFlags selectionFlags = new SelectionFlags();
  @Mixin MatrixFlags matrixFlags = new MatrixFlags();
  @Mixin BaselineFlags baselineFlags = new BaselineFlags();
  @Mixin ReportFlags reportFlags = new ReportFlags();
  @Mixin JUnitFlags junitFlags = new JUnitFlags();
  @Mixin ListingFlags listingFlags = new ListingFlags();

  @Option(
      names = "--update-tests",
      description = "Rewrite failed checks and diff targets from the real output.")
  boolean updateTests;

  @Option(
      names = "--split",
      description = "With --update-tests and a matrix, give differing lines a prefix per version.")
  boolean split;

  @Option(names = "--watch", description = "Rerun the tests whose files change, until q or Ctrl-C.")
  boolean watch;

  @Option(names = "--ignore-fail", description = "Exit 0 even if tests fail.")
  boolean ignoreFailures;

  @Option(names = "--completion", description = "Print a completion script for bash and zsh.")
  boolean completion;

  @Option(names = "--version", description = "Print the version.")
  boolean version;

  @Spec @Nullable CommandSpec spec;

  private final Host host;

  /** The processes of the next run, which a signal ends. */
  private ProcessScope nextScope = new ProcessScope();

  private @Nullable HeadStart headStart;

  RunCommand(Host host) {
    this.host = host;
  }

  /** Starting Python takes as long as reading the options, so let the two overlap. */
  void anticipate(List<String> args) {
    headStart = new HeadStart(args, host.environment(), nextScope);
    headStart.start();
  }

  @Override
  public Integer call() {
    if (version) {
      String number = RunCommand.class.getPackage().getImplementationVersion();
      host.out().println("jlit " + number + ", compatible with lit 22");
      return Main.PASSED;
    }
    if (completion) {
      host.out().print(AutoComplete.bash("jlit", Main.wholeParser(host)));
      return Main.PASSED;
    }
    List<Target> targets = Targets.parse(paths);
    RunOptions options = configFlags.newOptions(host);
    executionFlags.applyTo(options, host);
    matrixFlags.applyTo(options, configFlags.params);
    if (selectionFlags.shardFromEnvironment) {
      Bazel.join(selectionFlags, reportFlags, host.environment());
    }
    selectionFlags.applyTo(options.selection(), host);
    reportFlags.prepare(configFlags.configPrefix, host);
    if (baselineFlags.isRequested()) {
      options.keepGoing(true);
    }
    options.keepPassingOutput(reportFlags.showsPassingOutput());
    if (split && !updateTests) {
      throw new JlitException("--split needs --update-tests");
    }
    options.updateTests(updateTests);
    options.rerunStart(
        RerunFlags.of(
            host.launcher(), Objects.requireNonNull(spec).commandLine().getParseResult()));
    if (watch && !listingFlags.isRequested()) {
      return new WatchLoop(targets, options.selection(), configFlags.configPrefix, host)
          .run((goOn, events) -> discoverAndRun(targets, options, goOn, events));
    }
    return discoverAndRun(targets, options, run -> true, TestEvents.NONE);
  }

  private int discoverAndRun(
      List<Target> targets, RunOptions options, Predicate<Session> goOn, TestEvents events) {
    if (headStart != null) {
      headStart.await();
    }
    ProcessScope untilSignal = nextScope;
    nextScope = new ProcessScope();
    Signals signals = new Signals(untilSignal::cancel);
    try (signals;
        Session run = Session.open(targets, options, this::show, untilSignal)) {
      untilSignal.dropStartedAhead();
      refuseUnreadParams(run);
      if (listingFlags.isRequested()) {
        listingFlags.print(run.discovered(), host);
        return Main.PASSED;
      }
      untilSignal.onCancel(() -> run.cancel(INTERRUPTED));
      if (untilSignal.isCancelled()) {
        run.cancel(INTERRUPTED);
      }
      return goOn.test(run) ? execute(run, untilSignal, events) : Main.PASSED;
    }
  }

  private int execute(Session run, ProcessScope untilSignal, TestEvents watching) {
    checkSelection(run);
    reportFlags.protectTests(run.discovered());
    Display display = outputFlags.display(host);
    Gate gate =
        reportFlags.isRequested() || baselineFlags.isRequested() || MatrixFlags.appliesTo(run)
            ? new Gate(reportFlags, baselineFlags, display, host, Objects.requireNonNull(spec))
            : null;
    Focus focus = gate == null ? Focus.EVERY_TEST : gate.watch(run, untilSignal, strayVariable());
    RunResult result;
    try (ConsoleListener console = new ConsoleListener(run, display, focus, host.out())) {
      TestEvents events = console.andThen(watching);
      result = junitFlags.execute(run, gate == null ? events : events.andThen(gate.observe(run)));
    }
    if (updateTests) {
      UpdatePrinter printer = new UpdatePrinter(display, host.out());
      result =
          new Updater(run, Path.of(""))
              .with(new Generator())
              .split(split)
              .updateAll(result, printer::print);
      printer.printTally();
    }
    new Summary(display, focus, host.out()).print(result);
    if (!result.isComplete()) {
      host.say("jlit: warning: " + result.stopCause() + "; the remaining tests were skipped");
    }
    if (run.options().noExecute()) {
      show(Message.note("no command was run, because of --no-execute"));
    }
    EmptyRun.explain(result, host);
    int plainStatus = result.passed() ? Main.PASSED : Main.FAILED;
    int status = gate == null ? plainStatus : gate.conclude(result);
    if (ignoreFailures
        && result.isComplete()
        && !result.isWronglyEmpty()
        && status == Main.FAILED) {
      host.say("Exiting with status 0 instead of 1 because '--ignore-fail' was specified.");
      return Main.PASSED;
    }
    return status;
  }

  private String strayVariable() {
    CommandSpec command = Objects.requireNonNull(spec);
    return new StrayOptions(this, command.commandLine().getParseResult(), host)
        .variable()
        .orElse("");
  }

  static void refuseUnreadParams(Session run) {
    if (!run.unreadParams().isEmpty()) {
      throw new JlitException(
          "no suite of this run reads the param '"
              + String.join("' or '", run.unreadParams())
              + "'; lit.toml declares params under [params], [tools] and [matrix]");
    }
  }

  private void checkSelection(Session run) {
    if (selectionFlags.onlyFailed
        && !baselineFlags.isRequested()
        && TestTimes.noneFailed(run.discovered())) {
      host.say("jlit: no test failed last time, so there is nothing to rerun");
      run.options().selection().allowEmptyRuns(true);
    } else if (run.matching().isEmpty()) {
      String cause =
          "filter did not match any tests (of " + run.discovered().size() + " discovered)";
      if (!selectionFlags.allowEmpty) {
        throw new JlitException(cause + "; --allow-empty-runs accepts that");
      }
      show(Message.warning(cause));
    } else if (run.selected().isEmpty()) {
      show(Message.warning("this shard has no tests; use fewer shards"));
    }
  }

  private void show(Message message) {
    outputFlags.show(message, host);
  }
}
