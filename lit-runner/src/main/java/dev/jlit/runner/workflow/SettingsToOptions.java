package dev.jlit.runner.workflow;

import dev.jlit.runner.ci.store.Durations;
import dev.jlit.runner.ci.store.SchedulerVariables;
import dev.jlit.runner.command.JavaMain;
import dev.jlit.runner.command.ToolCommand;
import dev.jlit.runner.command.guest.HaltlessTool;
import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.run.ReportFormat;
import dev.jlit.runner.run.Reporting;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.run.Selection;
import dev.jlit.runner.run.ToolChoice;
import dev.jlit.runner.run.Valgrind;
import dev.jlit.runner.suite.config.Cell;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.support.Message;
import dev.jlit.runner.util.ClassPaths;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Does what each {@link Setting} says to the options of a run. Front ends read their own settings.
 */
public final class SettingsToOptions {
  private final Settings settings;
  private final RunOptions options;
  private final Selection selection;
  private final Reporting reporting;
  private final Map<String, List<String>> axes = new HashMap<>();

  private SettingsToOptions(Settings settings, RunOptions options) {
    this.settings = settings;
    this.options = options;
    selection = options.selection();
    reporting = options.reporting();
  }

  /**
   * Overrides the options that the settings name, and returns them.
   *
   * @throws JlitException if a value is malformed, or two settings do not go together
   */
  @SuppressWarnings("ReferenceEquality") // A setting may be given twice alike.
  public static RunOptions apply(
      Settings settings, RunOptions options, Consumer<Message> messages) {
    SettingsToOptions translation = new SettingsToOptions(settings, options);
    for (Settings.Entry entry : settings.entries()) {
      if (entry.setting().spec().type() == ValueType.LIST
          || entry == settings.last(entry.setting())) {
        translation.apply(entry);
      }
    }
    translation.chooseShard(messages);

    return options;
  }

  private void apply(Settings.Entry entry) {
    String text = entry.text();
    switch (entry.setting()) {
      case PARAM -> options.param(nameIn(text), valueIn(text));
      case MATRIX -> addAxis(entry);
      case EXTRA_PATH -> options.extraPath(settings.list(Setting.EXTRA_PATH));
      case PASS_ENV -> options.passedVariables(settings.list(Setting.PASS_ENV));
      case CONFIG_PREFIX -> options.configPrefix(text);
      case DEBUG -> options.debug(entry.isOn());
      case WORKERS -> options.workers(entry.number());
      case SKIP_TIME_RECORDING -> options.recordTimes(!entry.isOn());
      case TIMEOUT -> options.timeoutSeconds(entry.number());
      case RETRIES -> options.retries(entry.number());
      case MAX_FAILURES -> options.maxFailures(entry.number());
      case COMMANDS_PER_GPU -> options.commandsPerGpu(entry.number());
      case MAX_TIME -> options.maxSeconds(entry.number());
      case KEEP_GOING -> options.keepGoing(entry.isOn());
      case PARALLEL_RUNS -> options.parallelRuns(entry.isOn());
      case COLD_START -> options.coldStart(entry.isOn());
      case STRICT -> options.strict(entry.isOn());
      case NO_EXECUTE -> options.noExecute(entry.isOn());
      case VALGRIND -> options.valgrind(entry.isOn() ? valgrind(entry) : null);
      case PER_TEST_COVERAGE -> options.perTestCoverage(entry.isOn());
      case CROSS_CHECK -> options.crossCheck(program(text, entry));
      case JAVA_TOOL -> options.tool(HaltlessTool.of(ToolCommand.find(text)));
      case JAVA_MAIN -> addMain(entry);
      case SCRATCH -> options.outputFolder(entry.path()).movesAllOutputs(true);
      case GTEST_SHARDING -> options.gtestSharding(entry.isOn());
      case NO_GTEST_SHARDING -> options.gtestSharding(!entry.isOn());
      case BUILTIN_TOOLS -> options.toolChoice(entry.isOn() ? ToolChoice.BUILTIN : ToolChoice.AUTO);
      case EXTERNAL_TOOLS ->
          options.toolChoice(entry.isOn() ? ToolChoice.EXTERNAL : ToolChoice.AUTO);
      case OUTPUTS -> options.outputFolder(text.isEmpty() ? null : entry.path());
      case UPDATE_TESTS -> options.updateTests(entry.isOn());
      case SPLIT -> options.split(entry.isOn());
      case FILTER -> selection.filter(text);
      case FILTER_OUT -> {
        if (!text.isEmpty()) {
          selection.filterOut(text);
        }
      }
      case FILTER_FAILED -> selection.onlyFailed(entry.isOn());
      case ALLOW_EMPTY_RUNS -> selection.allowEmptyRuns(entry.isOn());
      case MAX_TESTS -> selection.maxTests(entry.number());
      case ORDER -> selection.order(entry.choice(Selection.Order.class));
      case SHUFFLE -> selection.order(entry.isOn() ? Selection.Order.RANDOM : selection.order());
      case INCREMENTAL -> selection.order(entry.isOn() ? Selection.Order.SMART : selection.order());
      case XFAIL -> selection.expectToFail(testNames(text));
      case XFAIL_NOT -> selection.expectToPass(testNames(text));
      case EXCLUDE_XFAIL -> selection.excludeExpectedFailures(entry.isOn());
      case UNSUPPORTED -> selection.declareUnsupported(testNames(text));
      case UNSUPPORTED_NOT -> selection.waiveUnsupported(testNames(text));
      case BASELINE -> reporting.baseline(entry.path());
      case WRITE_BASELINE -> reporting.writeBaseline(entry.path());
      case JSON -> reporting.report(ReportFormat.JSON, entry.path());
      case HTML -> reporting.report(ReportFormat.HTML, entry.path());
      case MARKDOWN -> reporting.report(ReportFormat.MARKDOWN, entry.path());
      case XUNIT -> reporting.report(ReportFormat.XUNIT, entry.path());
      case RESULT_DB -> reporting.report(ReportFormat.RESULT_DB, entry.path());
      case TIME_TRACE -> reporting.report(ReportFormat.TIME_TRACE, entry.path());
      case REPORT_FAILURES_ONLY -> reporting.failuresOnly(entry.isOn());
      case UNIQUE_REPORT_NAMES -> reporting.uniqueNames(entry.isOn());
      default -> {}
    }
  }

  private void addAxis(Settings.Entry axis) {
    String param = nameIn(axis.text());
    if (param.isEmpty() || valueIn(axis.text()).isEmpty()) {
      throw new JlitException(
          axis.name() + " needs NAME=VALUE,VALUE..., not '" + axis.text() + "'");
    }
    for (Settings.Entry other : settings.entries()) {
      if (other.setting() == Setting.PARAM && nameIn(other.text()).equals(param)) {
        throw new JlitException(
            "the param '" + param + "' is set by both " + other.name() + " and " + axis.name());
      }
    }
    List<String> values = axes.computeIfAbsent(param, absent -> new ArrayList<>());
    values.addAll(Cell.valuesOf(valueIn(axis.text())));
    options.matrix(param, values);
  }

  private void addMain(Settings.Entry main) {
    if (main.text().indexOf('=') < 1) {
      throw new JlitException(main.name() + " needs NAME=CLASS, not '" + main.text() + "'");
    }
    JavaMain found = JavaMain.of(load(valueIn(main.text())));
    // The user's libraries go first, so that jlit's own versions of them do not take their place.
    Set<Path> classPath = new LinkedHashSet<>();
    String own = options.environment().getOrDefault("JLIT_CLASSPATH", "");
    for (String entry : own.isEmpty() ? new String[0] : own.split(File.pathSeparator, -1)) {
      classPath.addAll(ClassPaths.expand(entry, options.folder()));
    }
    classPath.addAll(found.classPath());
    options.main(
        nameIn(main.text()),
        new JavaMain(found.className(), List.copyOf(classPath), found.jvmOptions()));
  }

  private static Class<?> load(String className) {
    try {
      return Class.forName(className, false, Thread.currentThread().getContextClassLoader());
    } catch (ClassNotFoundException e) {
      throw new JlitException("the class path has no class " + className, e);
    } catch (LinkageError e) {
      throw new JlitException("cannot load " + className + ": " + e.getMessage(), e);
    }
  }

  private Valgrind valgrind(Settings.Entry entry) {
    program("valgrind", entry);
    return new Valgrind(settings.isOn(Setting.VALGRIND_LEAKS), settings.list(Setting.VALGRIND_ARG));
  }

  private Path program(String name, Settings.Entry entry) {
    return Programs.find(name, Programs.pathVariable(options.environment()), options.folder())
        .orElseThrow(() -> new JlitException(entry.name() + ": there is no program " + name));
  }

  private void chooseShard(Consumer<Message> messages) {
    int count = numberOrZero(Setting.NUM_SHARDS);
    int number = numberOrZero(Setting.RUN_SHARD);
    if (settings.isOn(Setting.SHARD_FROM_ENV)) {
      if (number > 0) {
        throw new JlitException(
            "--shard-from-env cannot be used with --run-shard or LIT_RUN_SHARD");
      }
      SchedulerVariables.Place place = SchedulerVariables.find(options.environment(), count);
      number = place.number();
      count = place.count();
      if (count > 1) {
        messages.accept(
            Message.note(
                "%s makes this shard %d of %d; only jlit merge shows that all the shards have run"
                    .formatted(place.scheduler(), number, count)));
      }
    }
    if ((count == 0) != (number == 0)) {
      throw new JlitException("--num-shards and --run-shard must be used together");
    }
    if (count > 0) {
      selection.shard(number, count);
    }
    Path durations = settings.path(Setting.BALANCE_SHARDS);
    if (durations != null) {
      if (count == 0) {
        throw new JlitException("--balance-shards needs --num-shards or --shard-from-env");
      }
      selection.balance(Durations.read(durations));
    }
  }

  private int numberOrZero(Setting setting) {
    Settings.Entry entry = settings.last(setting);
    return entry == null ? 0 : entry.number();
  }

  private static String nameIn(String assignment) {
    return assignment.split("=", 2)[0];
  }

  private static String valueIn(String assignment) {
    return assignment.substring(Math.min(assignment.length(), nameIn(assignment).length() + 1));
  }

  private static List<String> testNames(String list) {
    return list.isEmpty() ? List.of() : List.of(list.split(";", -1));
  }
}
