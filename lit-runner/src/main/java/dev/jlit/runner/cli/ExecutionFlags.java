package dev.jlit.runner.cli;

import dev.jlit.runner.command.MainCommand;
import dev.jlit.runner.command.ToolCommand;
import dev.jlit.runner.guest.HaltlessTool;
import dev.jlit.runner.process.Programs;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.run.ToolChoice;
import dev.jlit.runner.run.Valgrind;
import dev.jlit.runner.support.JlitException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how tests run. */
final class ExecutionFlags {
  @Nullable Integer workers;
  boolean skipTimeRecording;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      converter = Counts.NonNegative.class,
      description = "Kill a test after this long; 0 for no limit.")
  @Nullable Integer timeout;

  @Option(
      names = "--max-retries-per-test",
      paramLabel = "N",
      converter = Counts.Positive.class,
      description = "Retry a failed test, unless it or its config sets a number.")
  @Nullable Integer retries;

  @Option(
      names = "--max-failures",
      paramLabel = "N",
      converter = Counts.Positive.class,
      description = "Stop after N failures.")
  int maxFailures;

  @Option(
      names = "--commands-per-gpu",
      paramLabel = "N",
      converter = Counts.Positive.class,
      description = "Let N commands share each GPU (default: 1).")
  @Nullable Integer commandsPerGpu;

  @Option(
      names = "--max-time",
      paramLabel = "SECONDS",
      converter = Counts.Positive.class,
      description = "Stop the whole run after this long.")
  int maxSeconds;

  @Option(names = "--keep-going", description = "Run a test's other RUN lines after one fails.")
  boolean keepGoing;

  @Option(
      names = "--parallel-runs",
      description = "Declare RUN lines independent, so that idle workers share them.")
  boolean parallelRuns;

  @Option(names = "--cold-start", description = "Load LLVM's tools anew for each command.")
  boolean coldStart;

  @Option(
      names = "--strict",
      negatable = true,
      description = "Fail tests that have lint errors (the default, except with Python configs).")
  @Nullable Boolean strict;

  @Option(names = "--no-execute", description = "Read the tests, but run none: they pass.")
  boolean noExecute;

  @Option(names = "--vg", description = "Run programs under valgrind.")
  boolean valgrind;

  @Option(names = "--vg-leak", description = "Have valgrind look for leaks.")
  boolean valgrindLeaks;

  @Option(names = "--vg-arg", paramLabel = "ARG", description = "Pass ARG to valgrind.")
  List<String> valgrindArgs = new ArrayList<>();

  @Option(names = "--per-test-coverage", description = "Set LLVM_PROFILE_FILE for each RUN line.")
  boolean perTestCoverage;

  @Option(
      names = "--cross-check",
      paramLabel = "FILECHECK",
      description = "Also run this FileCheck on each check; a disagreement is UNRESOLVED.")
  @Nullable String crossCheck;

  @Option(
      names = "--java-tool",
      paramLabel = "NAME",
      description = "Run this ToolProvider, such as javac, inside jlit's JVM.")
  List<String> javaTools = new ArrayList<>();

  @Option(
      names = "--java-main",
      paramLabel = "NAME=CLASS",
      description = "Run the main method of this class on JLIT_CLASSPATH as the command NAME.")
  List<String> javaMains = new ArrayList<>();

  private boolean gtestSharding = true;
  private ToolChoice toolChoice = ToolChoice.AUTO;

  @Option(names = "--gtest-sharding", description = "Split GoogleTest programs (the default).")
  void gtestSharding(boolean given) {
    gtestSharding |= given;
  }

  @Option(names = "--no-gtest-sharding", description = "Run each GoogleTest program whole.")
  void noGtestSharding(boolean given) {
    gtestSharding &= !given;
  }

  @Option(names = "--builtin-tools", description = "Always use jlit's FileCheck, not and count.")
  void builtinTools(boolean given) {
    toolChoice = given ? ToolChoice.BUILTIN : toolChoice;
  }

  @Option(names = "--external-tools", description = "Use the FileCheck, not and count on PATH.")
  void externalTools(boolean given) {
    toolChoice = given ? ToolChoice.EXTERNAL : toolChoice;
  }

  void applyTo(RunOptions options, Host host) {
    if (workers != null) {
      options.workers(workers);
    } else if (host.environment().containsKey("LIT_MAX_WORKERS")) {
      options.workers(SelectionFlags.positiveVariable(host, "LIT_MAX_WORKERS"));
    }
    for (String name : javaTools) {
      options.tool(HaltlessTool.of(ToolCommand.find(name)));
    }
    for (String main : javaMains) {
      String[] parts = main.split("=", 2);
      if (parts.length < 2 || parts[0].isEmpty()) {
        throw new JlitException("--java-main needs NAME=CLASS, not '" + main + "'");
      }
      options.main(parts[0], MainCommand.find(parts[1]));
    }
    if (strict != null) {
      options.strict(strict);
    }
    if (valgrind) {
      program("valgrind", "--vg", host);
    }
    if (crossCheck != null) {
      options.crossCheck(program(crossCheck, "--cross-check", host));
    }
    options
        .commandsPerGpu(commandsPerGpu)
        .maxFailures(maxFailures)
        .maxSeconds(maxSeconds)
        .keepGoing(keepGoing)
        .parallelRuns(parallelRuns)
        .coldStart(coldStart)
        .recordTimes(!skipTimeRecording)
        .timeoutSeconds(timeout)
        .retries(retries)
        .noExecute(noExecute)
        .valgrind(valgrind ? new Valgrind(valgrindLeaks, valgrindArgs) : null)
        .perTestCoverage(perTestCoverage)
        .gtestSharding(gtestSharding)
        .toolChoice(toolChoice);
  }

  private static Path program(String name, String option, Host host) {
    return Programs.find(
            name, Programs.pathVariable(host.environment()), Path.of("").toAbsolutePath())
        .orElseThrow(() -> new JlitException(option + ": there is no program " + name));
  }
}
