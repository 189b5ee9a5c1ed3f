package dev.jlit.runner.run;

import dev.jlit.runner.command.JavaCommand;
import dev.jlit.runner.command.JavaMain;
import dev.jlit.runner.command.ToolCommand;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.spi.ToolProvider;
import org.jspecify.annotations.Nullable;

/**
 * How to find and run tests. The defaults are the command line's. A method with a parameter changes
 * this object and returns it, and its namesake without one reads the setting. A run works on a
 * copy.
 */
public final class RunOptions implements Cloneable {
  // Every value but the selection and the reporting is immutable, so that a copy can share them.
  private final Path folder;
  private Map<String, String> environment;
  private Map<String, String> params = Map.of();
  private Map<String, List<String>> matrix = Map.of();
  private Set<String> features = Set.of();
  private Map<String, String> substitutions = Map.of();
  private Map<String, JavaCommand> commands = Map.of();
  private Map<String, JavaMain> mains = Map.of();
  private Selection selection = new Selection();
  private Reporting reporting = new Reporting();
  private int workers = Runtime.getRuntime().availableProcessors();
  private @Nullable Integer commandsPerGpu;
  private int maxFailures;
  private int maxSeconds;
  private @Nullable Integer timeoutSeconds;
  private @Nullable Integer retries;
  private boolean keepGoing;
  private @Nullable Boolean strict;
  private boolean parallelRuns;
  private boolean coldStart;
  private boolean keepPassingOutput;
  private boolean recordTimes = true;
  private @Nullable Path outputFolder;
  private boolean movesAllOutputs;
  private @Nullable Path crossCheck;
  private List<String> extraPath = List.of();
  private List<String> passedVariables = List.of();
  private String configPrefix = "lit";
  private ToolChoice toolChoice = ToolChoice.AUTO;
  private @Nullable Valgrind valgrind;
  private boolean debug;
  private boolean gtestSharding = true;
  private boolean noExecute;
  private boolean perTestCoverage;
  private boolean updateTests;
  private boolean split;
  private List<String> rerunStart = List.of("jlit");

  /** Starts from this process's working folder and environment. */
  public RunOptions() {
    this(Path.of(""), System.getenv());
  }

  /** Relative paths start from {@code folder}; tests get a part of {@code environment}. */
  public RunOptions(Path folder, Map<String, String> environment) {
    this.folder = folder.toAbsolutePath();
    this.environment = Map.copyOf(environment);
  }

  /** The same options, which change apart from these. */
  public RunOptions copy() {
    try {
      RunOptions copy = (RunOptions) clone();
      copy.selection = selection.copy();
      copy.reporting = reporting.copy();
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  /** The absolute folder that relative paths start from. */
  public Path folder() {
    return folder;
  }

  /** The user's environment, of which tests get a part. */
  public RunOptions environment(Map<String, String> value) {
    environment = Map.copyOf(value);
    return this;
  }

  public Map<String, String> environment() {
    return environment;
  }

  /** Sets a param for the configs, as {@code -D} does. */
  public RunOptions param(String name, String value) {
    params = with(params, name, value);
    return this;
  }

  /** The launcher and the options with which the command that reruns a failed test begins. */
  public RunOptions rerunStart(List<String> words) {
    rerunStart = List.copyOf(words);
    return this;
  }

  public List<String> rerunStart() {
    return rerunStart;
  }

  /** Sets several params. */
  public RunOptions params(Map<String, String> more) {
    for (Map.Entry<String, String> param : more.entrySet()) {
      param(param.getKey(), param.getValue());
    }
    return this;
  }

  public Map<String, String> params() {
    return params;
  }

  /** Runs every test once for each value of the param. Several params give a cross product. */
  public RunOptions matrix(String param, List<String> values) {
    matrix = with(matrix, param, List.copyOf(values));
    return this;
  }

  public Map<String, List<String>> matrix() {
    return matrix;
  }

  /** Adds a feature to those of every config. */
  public RunOptions feature(String name) {
    Set<String> more = new LinkedHashSet<>(features);
    more.add(name);
    features = Collections.unmodifiableSet(more);
    return this;
  }

  public Set<String> features() {
    return features;
  }

  /** Replaces plain text in RUN lines, before the config's substitutions do. */
  public RunOptions substitution(String from, String to) {
    substitutions = with(substitutions, from, substitutions.getOrDefault(from, to));
    return this;
  }

  public Map<String, String> substitutions() {
    return substitutions;
  }

  /** Makes {@code name} a command that runs inside this JVM. */
  public RunOptions command(String name, JavaCommand command) {
    commands = with(commands, name, command);
    mains = without(mains, name);
    return this;
  }

  public Map<String, JavaCommand> commands() {
    return commands;
  }

  /** Runs the tool inside this JVM, wherever a RUN line says {@code NAME} or {@code %NAME}. */
  public RunOptions tool(ToolProvider tool) {
    substitution("%" + tool.name() + " ", tool.name() + " ");
    return command(tool.name(), new ToolCommand(tool));
  }

  /** Starts the class in a JVM like this one, wherever a RUN line says the name or its %NAME. */
  public RunOptions main(String name, Class<?> type) {
    return main(name, JavaMain.of(type));
  }

  /** The same, with a class path and JVM options of your choice. */
  public RunOptions main(String name, JavaMain main) {
    mains = with(mains, name, main);
    commands = without(commands, name);
    return substitution("%" + name + " ", name + " ");
  }

  public Map<String, JavaMain> mains() {
    return mains;
  }

  /** Which of the discovered tests run, in what order, and which are expected to fail. */
  public Selection selection() {
    return selection;
  }

  /** The baselines and the reports. */
  public Reporting reporting() {
    return reporting;
  }

  /** How many tests run at once; by default, one for each processor. */
  public RunOptions workers(int count) {
    if (count < 1) {
      throw new IllegalArgumentException("workers must be at least 1, not " + count);
    }
    workers = count;
    return this;
  }

  public int workers() {
    return workers;
  }

  /** How many {@code %{gpu}} commands may share a device; null to leave it to each suite. */
  public RunOptions commandsPerGpu(@Nullable Integer count) {
    if (count != null && count < 1) {
      throw new IllegalArgumentException("commandsPerGpu must be 1 or more");
    }
    commandsPerGpu = count;
    return this;
  }

  public @Nullable Integer commandsPerGpu() {
    return commandsPerGpu;
  }

  /** Stops the run after this many failures; 0 for no limit. */
  public RunOptions maxFailures(int count) {
    maxFailures = count;
    return this;
  }

  public int maxFailures() {
    return maxFailures;
  }

  /** Stops the run after this long; 0 for no limit. */
  public RunOptions maxSeconds(int seconds) {
    maxSeconds = seconds;
    return this;
  }

  public int maxSeconds() {
    return maxSeconds;
  }

  /** Overrides every config's limit on one test, with 0 for none; null leaves them. */
  public RunOptions timeoutSeconds(@Nullable Integer seconds) {
    timeoutSeconds = seconds;
    return this;
  }

  public @Nullable Integer timeoutSeconds() {
    return timeoutSeconds;
  }

  /** How often a failed test runs again, unless it or its config says. */
  public RunOptions retries(@Nullable Integer count) {
    retries = count;
    return this;
  }

  public @Nullable Integer retries() {
    return retries;
  }

  /** Runs a test's remaining RUN lines after one has failed. */
  public RunOptions keepGoing(boolean value) {
    keepGoing = value;
    return this;
  }

  public boolean keepGoing() {
    return keepGoing;
  }

  /** Whether lint errors fail a test; null leaves that to its config. */
  public RunOptions strict(@Nullable Boolean value) {
    strict = value;
    return this;
  }

  public @Nullable Boolean strict() {
    return strict;
  }

  /** Declares the RUN lines of every file independent, so that idle workers may share them. */
  public RunOptions parallelRuns(boolean value) {
    parallelRuns = value;
    return this;
  }

  public boolean parallelRuns() {
    return parallelRuns;
  }

  /** Starts every tool anew, rather than by forking one that was loaded before. */
  public RunOptions coldStart(boolean value) {
    coldStart = value;
    return this;
  }

  public boolean coldStart() {
    return coldStart;
  }

  /** Keeps the output of passing tests in the run's result. Listeners always get it. */
  public RunOptions keepPassingOutput(boolean value) {
    keepPassingOutput = value;
    return this;
  }

  public boolean keepPassingOutput() {
    return keepPassingOutput;
  }

  /** Whether to update {@code .lit_test_times.txt}, which orders the next run. */
  public RunOptions recordTimes(boolean value) {
    recordTimes = value;
    return this;
  }

  public boolean recordTimes() {
    return recordTimes;
  }

  /**
   * Where {@code %t} and the test times go, for suites whose config gives no place; null leaves
   * them beside the tests. The tests' working folders stay the same.
   */
  public RunOptions outputFolder(@Nullable Path value) {
    outputFolder = value == null ? null : folder.resolve(value);
    return this;
  }

  public @Nullable Path outputFolder() {
    return outputFolder;
  }

  /** Whether the output folder is also for suites whose config gives a place. */
  public RunOptions movesAllOutputs(boolean value) {
    movesAllOutputs = value;
    return this;
  }

  public boolean movesAllOutputs() {
    return movesAllOutputs;
  }

  /** Also runs this FileCheck on every check; a disagreement makes the test UNRESOLVED. */
  public RunOptions crossCheck(@Nullable Path fileCheck) {
    crossCheck = fileCheck;
    return this;
  }

  public @Nullable Path crossCheck() {
    return crossCheck;
  }

  /** Folders that go first on the tests' PATH. */
  public RunOptions extraPath(List<String> folders) {
    extraPath = List.copyOf(folders);
    return this;
  }

  public List<String> extraPath() {
    return extraPath;
  }

  /** Variables of the environment that reach the tests, besides the usual ones. */
  public RunOptions passedVariables(List<String> names) {
    passedVariables = List.copyOf(names);
    return this;
  }

  public List<String> passedVariables() {
    return passedVariables;
  }

  /** What the names of configs start with, in place of {@code lit}. */
  public RunOptions configPrefix(String value) {
    configPrefix = value;
    return this;
  }

  public String configPrefix() {
    return configPrefix;
  }

  /** Whose FileCheck, not, count and split-file the tests get. */
  public RunOptions toolChoice(ToolChoice value) {
    toolChoice = value;
    return this;
  }

  public ToolChoice toolChoice() {
    return toolChoice;
  }

  /** Runs programs under valgrind; null for not. */
  public RunOptions valgrind(@Nullable Valgrind value) {
    valgrind = value;
    return this;
  }

  public @Nullable Valgrind valgrind() {
    return valgrind;
  }

  /** Says which configs are loaded. */
  public RunOptions debug(boolean value) {
    debug = value;
    return this;
  }

  public boolean debug() {
    return debug;
  }

  /** Whether GoogleTest programs are split into shards. */
  public RunOptions gtestSharding(boolean value) {
    gtestSharding = value;
    return this;
  }

  public boolean gtestSharding() {
    return gtestSharding;
  }

  /** Reads the tests, but runs none. */
  public RunOptions noExecute(boolean value) {
    noExecute = value;
    return this;
  }

  public boolean noExecute() {
    return noExecute;
  }

  /** Gives each RUN line its own {@code LLVM_PROFILE_FILE}. */
  public RunOptions perTestCoverage(boolean value) {
    perTestCoverage = value;
    return this;
  }

  public boolean perTestCoverage() {
    return perTestCoverage;
  }

  /** Rewrites the checks of failed tests from the real output, once all have run. */
  public RunOptions updateTests(boolean value) {
    updateTests = value;
    return this;
  }

  public boolean updateTests() {
    return updateTests;
  }

  /** Whether an update gives the lines on which the cells of a matrix differ a prefix for each. */
  public RunOptions split(boolean value) {
    split = value;
    return this;
  }

  public boolean split() {
    return split;
  }

  private static <V> Map<String, V> without(Map<String, V> map, String key) {
    Map<String, V> fewer = new LinkedHashMap<>(map);
    fewer.remove(key);
    return Collections.unmodifiableMap(fewer);
  }

  private static <V> Map<String, V> with(Map<String, V> map, String key, V value) {
    Map<String, V> more = new LinkedHashMap<>(map);
    more.put(key, value);
    return Collections.unmodifiableMap(more);
  }
}
