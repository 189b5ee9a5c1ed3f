package dev.jlit.runner.cli;

import dev.jlit.runner.cli.console.ConsoleListener;
import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.engine.schedule.TestEvents;
import dev.jlit.runner.junit.LitLauncher;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.os.warm.JnaPreload;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.run.Target;
import dev.jlit.runner.util.AtomicFile;
import dev.jlit.runner.workflow.Gate;
import dev.jlit.runner.workflow.Setting;
import dev.jlit.runner.workflow.SettingSpec;
import dev.jlit.runner.workflow.Settings;
import dev.jlit.runner.workflow.ValueType;
import dev.jlit.runner.workflow.Workflow;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.IGetter;
import picocli.CommandLine.Model.ISetter;
import picocli.CommandLine.Model.PositionalParamSpec;

/**
 * {@code jlit [options] PATH...}: runs tests. Its options are no annotations, which are slow to
 * read.
 */
final class RunCommand implements Callable<Integer> {
  private static final String LIT_OPTS = "LIT_OPTS";

  private final Host host;
  private final List<String> arguments;
  private final List<String> paths = new ArrayList<>();
  private final SettingOptions flags = new SettingOptions();
  private final Settings settings = flags.settings();

  /** The processes of the next run, which a signal ends. */
  private ProcessScope nextScope = new ProcessScope();

  private @Nullable PythonPrestart prestart;

  RunCommand(Host host, List<String> arguments) {
    this.host = host;
    this.arguments = arguments;
  }

  CommandSpec describe(Collection<Setting> options) {
    CommandSpec spec = CommandSpec.wrapWithoutInspection(this).name("jlit");
    spec.usageMessage()
        .sortOptions(false)
        .width(100)
        .customSynopsis("jlit [options] PATH...", "       jlit COMMAND [--help] ...")
        .description("Runs lit tests. LIT_OPTS holds further options, and @FILE one on each line.")
        .footer("Exits 0 if all passed, 1 if a test failed or never ran, 2 on any other error.");
    flags.addTo(spec, options, true);
    PathList list = new PathList();
    return spec.addPositional(
        PositionalParamSpec.builder()
            .index("0..*")
            .arity("0..1")
            .paramLabel("PATH")
            .description("A test or a folder. PATH:LINE stops after that RUN line.")
            .type(List.class)
            .auxiliaryTypes(String.class)
            .hasInitialValue(false)
            .getter(list)
            .setter(list)
            .build());
  }

  /** Reads the arguments and then {@code LIT_OPTS}, and says whether the help is wanted. */
  boolean parse() {
    // Starting Python takes as long as reading the options, so let the two overlap.
    prestart = new PythonPrestart(arguments, host.environment(), nextScope);
    prestart.start();
    boolean help = parse(arguments);
    List<String> further = LitOpts.split(host.environment().getOrDefault(LIT_OPTS, ""));
    flags.readFrom(LIT_OPTS);
    if (help || further.isEmpty()) {
      return help;
    }
    boolean strayHelp = parse(further);
    // An option such as --show-tests would end the command with 0 before it comes to the gate.
    if (settings.hasBaseline() && (strayHelp || settings.strayVariable().isPresent())) {
      throw Gate.refusalOf(LIT_OPTS);
    }
    return strayHelp;
  }

  private boolean parse(List<String> words) {
    CommandLine parser = Main.parser(describe(SettingOptions.namedBy(words)));
    ArgumentWords.parse(parser, words);
    return parser.isUsageHelpRequested();
  }

  @Override
  public Integer call() {
    if (settings.isOn(Setting.VERSION)) {
      String number = RunCommand.class.getPackage().getImplementationVersion();
      host.out().println("jlit " + number + ", compatible with lit 22");
      return Main.PASSED;
    }
    if (settings.isOn(Setting.COMPLETION)) {
      host.out().print(AutoComplete.bash("jlit", Main.wholeParser(host)));
      return Main.PASSED;
    }
    List<Target> targets = Targets.parse(paths);
    if (settings.isOn(Setting.SHARD_FROM_ENV)) {
      joinBazel();
    }
    settings.addDefaults(host.environment());
    RunOptions options = flags.runOptions(host).rerunStart(rerunStart());
    if (settings.isOn(Setting.WATCH) && !onlyLists()) {
      return new WatchLoop(targets, options, host)
          .run((ofRound, goOn, events) -> discoverAndRun(targets, ofRound, goOn, events));
    }
    return discoverAndRun(targets, options, run -> true, TestEvents.NONE);
  }

  /** Tells Bazel that sharding is understood, and takes its filter and its place for XML. */
  private void joinBazel() {
    String status = host.environment().getOrDefault("TEST_SHARD_STATUS_FILE", "");
    if (!status.isEmpty()) {
      AtomicFile.append(Path.of(status), out -> {});
    }
    settings.addDefault(Setting.XUNIT, "XML_OUTPUT_FILE", host.environment());
    settings.addDefault(Setting.FILTER, "TESTBRIDGE_TEST_ONLY", host.environment());
  }

  /** The launcher and the options that can change a verdict. A rerun names its own cell. */
  private List<String> rerunStart() {
    List<String> words = new ArrayList<>(List.of(host.launcher()));
    for (Settings.Entry entry : settings.entries()) {
      SettingSpec spec = entry.setting().spec();
      boolean isDefault = entry.variable() != null && !entry.variable().equals(LIT_OPTS);
      if (spec.effect() != SettingSpec.Effect.VERDICTS
          || entry.setting() == Setting.MATRIX
          || isDefault) {
        continue;
      }
      if (!spec.type().isSwitch()) {
        words.add(entry.name() + (entry.setting() == Setting.PARAM ? "" : "=") + entry.text());
      } else if (entry.isOn()) {
        words.add(entry.name());
      } else {
        words.add(
            spec.type() == ValueType.NEGATABLE
                ? "--no-" + entry.name().substring(2)
                : entry.name() + "=false");
      }
    }
    return words;
  }

  private boolean onlyLists() {
    return settings.isOn(Setting.SHOW_SUITES)
        || settings.isOn(Setting.SHOW_TESTS)
        || settings.isOn(Setting.SHOW_USED_FEATURES);
  }

  private int discoverAndRun(
      List<Target> targets, RunOptions options, Predicate<Session> goOn, TestEvents events) {
    JnaPreload preload = new JnaPreload();
    if (prestart != null && prestart.await() && !onlyLists()) {
      preload.begin(); // The JVM is about to wait for Python.
    }
    ProcessScope scope = nextScope;
    nextScope = new ProcessScope();
    Console console = new Console(host, settings, arguments);
    Signals signals = new Signals(scope.cancellation());
    try (signals;
        preload;
        Workflow workflow = Workflow.open(targets, options, console, scope)) {
      if (onlyLists()) {
        Listings.print(settings, workflow.discovered(), host);
        return Main.PASSED;
      }
      return goOn.test(workflow.session())
          ? statusOf(execute(workflow, console, events))
          : Main.PASSED;
    }
  }

  private RunResult execute(Workflow workflow, Console console, TestEvents watching) {
    workflow.validate();
    Session session = workflow.session();
    console.focusOn(workflow.setup(), workflow.judgeOfTests(), session.selected().size());
    Workflow.Execution execution = workflow.newExecution(session.selected());
    Path junitReports = settings.path(Setting.JUNIT_REPORTS);
    RunResult result;
    try (ConsoleListener listener = console.newListener(session)) {
      TestEvents events = execution.after(listener.andThen(watching));
      result =
          junitReports == null
              ? session.run(session.selected(), events)
              : LitLauncher.execute(session, events, junitReports);
    }
    return execution.conclude(result);
  }

  private int statusOf(RunResult result) {
    if (result.passed()) {
      return Main.PASSED;
    }
    if (settings.isOn(Setting.IGNORE_FAIL) && result.isComplete() && !result.isWronglyEmpty()) {
      host.say("Exiting with status 0 instead of 1 because '--ignore-fail' was specified.");
      return Main.PASSED;
    }
    return Main.FAILED;
  }

  /** Lets picocli add to the paths. */
  private final class PathList implements IGetter, ISetter {
    @Override
    @SuppressWarnings("TypeParameterUnusedInFormals") // picocli's signature
    public <T> @Nullable T get() {
      return null;
    }

    @Override
    public <T> @Nullable T set(T given) {
      for (Object path : (List<?>) given) {
        paths.add((String) path);
      }
      return null;
    }
  }
}
