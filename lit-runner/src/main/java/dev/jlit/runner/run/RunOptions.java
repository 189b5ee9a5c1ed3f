package dev.jlit.runner.run;

import dev.jlit.runner.command.JavaCommand;
import dev.jlit.runner.command.ToolCommand;
import dev.jlit.runner.config.ConfigOptions;
import dev.jlit.runner.config.Substitution;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.spi.ToolProvider;
import org.jspecify.annotations.Nullable;

/**
 * How to find and run tests. The defaults are the command line's. Each method changes this object
 * and returns it; do not change it while a {@link TestRun} uses it.
 */
public final class RunOptions {
  final Path folder;
  final Map<String, String> environment;
  final Map<String, String> params = new LinkedHashMap<>();
  final Map<String, List<String>> matrix = new LinkedHashMap<>();
  final Set<String> features = new LinkedHashSet<>();
  final List<Substitution> substitutions = new ArrayList<>();
  final Map<String, JavaCommand> commands = new LinkedHashMap<>();
  final Selection selection = new Selection();
  private final List<Consumer<ConfigOptions.Builder>> configSettings = new ArrayList<>();
  int workers = Runtime.getRuntime().availableProcessors();
  int maxFailures;
  int maxSeconds;
  boolean keepGoing;
  boolean parallelRuns;
  boolean keepPassingOutput;
  boolean recordTimes = true;
  @Nullable Path crossCheck;
  @Nullable Boolean strict;

  /** Starts from this process's working folder and environment. */
  public RunOptions() {
    this(Path.of(""), System.getenv());
  }

  /** Relative paths start from {@code folder}; tests get a part of {@code environment}. */
  public RunOptions(Path folder, Map<String, String> environment) {
    this.folder = folder.toAbsolutePath();
    this.environment = Map.copyOf(environment);
  }

  /** Sets a param for the configs, as {@code -D} does. */
  public RunOptions param(String name, String value) {
    params.put(name, value);
    return this;
  }

  /** Runs every test once for each value of the param. Several params give a cross product. */
  public RunOptions matrix(String param, List<String> values) {
    matrix.put(param, List.copyOf(values));
    return this;
  }

  /** Adds a feature to those of every config. */
  public RunOptions feature(String name) {
    features.add(name);
    return this;
  }

  /** Replaces plain text in RUN lines, before the config's substitutions do. */
  public RunOptions substitution(String from, String to) {
    substitutions.add(Substitution.literal(from, to));
    return this;
  }

  /** Makes {@code name} a command that runs inside this JVM. */
  public RunOptions command(String name, JavaCommand command) {
    commands.put(name, command);
    return this;
  }

  /** Runs the tool inside this JVM, wherever a RUN line says {@code NAME} or {@code %NAME}. */
  public RunOptions tool(ToolProvider tool) {
    substitution("%" + tool.name() + " ", tool.name() + " ");
    return command(tool.name(), new ToolCommand(tool));
  }

  /** Which of the discovered tests run, in what order, and which are expected to fail. */
  public Selection selection() {
    return selection;
  }

  /** Changes what configs are told, such as the timeout of each test. */
  public RunOptions configs(Consumer<ConfigOptions.Builder> settings) {
    configSettings.add(settings);
    return this;
  }

  /** How many tests run at once; by default, one for each processor. */
  public RunOptions workers(int count) {
    if (count < 1) {
      throw new IllegalArgumentException("workers must be at least 1, not " + count);
    }
    workers = count;
    return this;
  }

  /** Stops the run after this many failures; 0 for no limit. */
  public RunOptions maxFailures(int count) {
    maxFailures = count;
    return this;
  }

  /** Stops the run after this long; 0 for no limit. */
  public RunOptions maxSeconds(int seconds) {
    maxSeconds = seconds;
    return this;
  }

  /** Runs a test's remaining RUN lines after one has failed. */
  public RunOptions keepGoing(boolean value) {
    keepGoing = value;
    return this;
  }

  /** Whether lint errors fail a test, whatever its config says. */
  public RunOptions strict(boolean value) {
    strict = value;
    return this;
  }

  /** Declares the RUN lines of every file independent, so that idle workers may share them. */
  public RunOptions parallelRuns(boolean value) {
    parallelRuns = value;
    return this;
  }

  /**
   * Keeps the commands and output of passing tests in the run's result. Listeners always get them.
   */
  public RunOptions keepPassingOutput(boolean value) {
    keepPassingOutput = value;
    return this;
  }

  /** Whether to update {@code .lit_test_times.txt}, which orders the next run. */
  public RunOptions recordTimes(boolean value) {
    recordTimes = value;
    return this;
  }

  /** Also runs this FileCheck on every check; a disagreement makes the test UNRESOLVED. */
  public RunOptions crossCheck(@Nullable Path fileCheck) {
    crossCheck = fileCheck;
    return this;
  }

  /** What decides one test's verdict, with further commands that run inside this JVM. */
  RunOptions forRehearsal(Map<String, JavaCommand> standIns) {
    RunOptions copy = new RunOptions(folder, environment).crossCheck(crossCheck);
    copy.strict = strict;
    copy.commands.putAll(commands);
    copy.commands.putAll(standIns);
    return copy;
  }

  ConfigOptions configOptions(Map<String, String> runEnvironment) {
    ConfigOptions.Builder builder = ConfigOptions.builder(folder, runEnvironment).params(params);
    for (Consumer<ConfigOptions.Builder> settings : configSettings) {
      settings.accept(builder);
    }
    return builder.build();
  }
}
