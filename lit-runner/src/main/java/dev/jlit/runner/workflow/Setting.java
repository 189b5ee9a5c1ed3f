package dev.jlit.runner.workflow;

import static dev.jlit.runner.workflow.SettingSpec.flag;
import static dev.jlit.runner.workflow.SettingSpec.value;
import static dev.jlit.runner.workflow.ValueType.CHOICE;
import static dev.jlit.runner.workflow.ValueType.LIST;
import static dev.jlit.runner.workflow.ValueType.NEGATABLE;
import static dev.jlit.runner.workflow.ValueType.NON_NEGATIVE;
import static dev.jlit.runner.workflow.ValueType.OPTIONAL_COUNT;
import static dev.jlit.runner.workflow.ValueType.PATH;
import static dev.jlit.runner.workflow.ValueType.POSITIVE;
import static dev.jlit.runner.workflow.ValueType.SECONDS;
import static dev.jlit.runner.workflow.ValueType.TEXT;

import java.util.Objects;

/**
 * Every setting of a run, in the order of the help. A row here gives the command line its option
 * and JUnit its parameter; {@link SettingsToOptions} says what it does.
 */
@SuppressWarnings("ImmutableEnumChecker") // The lists of a spec are unmodifiable.
public enum Setting {
  // The most used
  QUIET(flag("-q", "--quiet").harmless(), "Show only the names of failed tests."),
  SUCCINCT(flag("-s", "--succinct").harmless(), "Show no line for tests that pass."),
  VERBOSE(
      flag("-v", "--verbose", "-vv", "--echo-all-commands").harmless(),
      "Show the full log of each failed test."),
  SHOW_ALL(flag("-a", "--show-all").harmless(), "Show the full log of every test."),
  WORKERS(
      value(POSITIVE, "N", "-j", "--workers", "--threads")
          .junit("jlit.workers")
          .orVariable("LIT_MAX_WORKERS")
          .harmless(),
      "Run N tests at once (default: LIT_MAX_WORKERS, or the processors)."),
  NO_PROGRESS_BAR(flag("--no-progress-bar").harmless(), "Show no progress bar."),
  SKIP_TIME_RECORDING(
      flag("--skip-test-time-recording").harmless(), "Leave .lit_test_times.txt alone."),

  // What configs see
  PARAM(
      value(LIST, "NAME=VALUE", "-D", "--param").junit("jlit.param.").changesVerdicts(),
      "Set a param for the configs, such as -Dclang=clang-19."),
  EXTRA_PATH(value(LIST, "FOLDER", "--path").changesVerdicts(), "Put FOLDER first on tests' PATH."),
  PASS_ENV(
      value(LIST, "NAME", "--pass-env").changesVerdicts(),
      "Let the variable NAME reach the tests."),
  CONFIG_PREFIX(
      value(TEXT, "NAME", "--config-prefix").changesVerdicts(),
      "Look for configs called NAME.cfg and so on, not lit.cfg."),
  DEBUG(flag("--debug").harmless(), "Say which configs are loaded."),

  // What the terminal shows
  DIAGNOSTIC_LEVEL(
      value(CHOICE, "LEVEL", "--diagnostic-level").oneOf("NOTE", "WARNING", "ERROR").harmless(),
      "Show messages from this level up: note (the default), warning or error."),
  RELATIVE_PATHS(
      flag("-r", "--relative-paths").harmless(),
      "List tests by their path from the working folder."),
  TIME_TESTS(
      value(OPTIONAL_COUNT, "N", "--time-tests").harmless(),
      "List the 20 slowest tests, or =N or =all, with a histogram."),
  MIN_OUTPUT_INTERVAL(
      value(SECONDS, "SECONDS", "--min-output-interval").harmless(),
      "Redraw the progress bar no more often than this (default: 0.1)."),
  PROGRESS_BAR(flag("--progress-bar").harmless(), "Show progress on a terminal (the default)."),
  PRINT_RESULT_AFTER(
      value(CHOICE, "WHICH", "--print-result-after")
          .oneOf("OFF", "FAILED", "FAILED_OR_FLAKY", "ALL")
          .harmless(),
      "Whose result lines to show: off, failed, failed-or-flaky or all."),
  TEST_OUTPUT(
      value(CHOICE, "WHICH", "--test-output")
          .oneOf("OFF", "FAILED", "FAILED_OR_FLAKY", "ALL")
          .harmless(),
      "Whose full logs to show: off, failed, failed-or-flaky or all."),
  TERSE_SUMMARY(flag("--terse-summary").harmless(), "Count only failures in the summary."),
  NO_TERSE_SUMMARY(flag("--no-terse-summary").harmless(), "Count every result (the default)."),
  SHOW_EXCLUDED(flag("--show-excluded").harmless(), "List the EXCLUDED tests in the summary."),
  SHOW_SKIPPED(flag("--show-skipped").harmless(), "List the SKIPPED tests in the summary."),
  SHOW_UNSUPPORTED(
      flag("--show-unsupported").harmless(), "List the UNSUPPORTED tests in the summary."),
  SHOW_PASS(flag("--show-pass").harmless(), "List the PASS tests in the summary."),
  SHOW_FLAKYPASS(flag("--show-flakypass").harmless(), "List the FLAKYPASS tests in the summary."),
  SHOW_FIXED(flag("--show-fixed").harmless(), "List the FIXED tests in the summary."),
  SHOW_XFAIL(flag("--show-xfail").harmless(), "List the XFAIL tests in the summary."),
  SHOW_XPASS(flag("--show-xpass").harmless(), "List the XPASS tests in the summary."),

  // How tests run
  TIMEOUT(
      value(NON_NEGATIVE, "SECONDS", "--timeout").junit("jlit.timeout").changesVerdicts(),
      "Kill a test after this long; 0 for no limit."),
  RETRIES(
      value(NON_NEGATIVE, "N", "--max-retries-per-test").junit("jlit.retries").changesVerdicts(),
      "Retry a failed test, unless it or its config sets a number."),
  MAX_FAILURES(value(POSITIVE, "N", "--max-failures").harmless(), "Stop after N failures."),
  COMMANDS_PER_GPU(
      value(POSITIVE, "N", "--commands-per-gpu").junit("jlit.commandsPerGpu").harmless(),
      "Let N commands share each GPU (default: 1)."),
  MAX_TIME(
      value(POSITIVE, "SECONDS", "--max-time").harmless(), "Stop the whole run after this long."),
  KEEP_GOING(
      flag("--keep-going").junit("jlit.keepGoing").harmless(),
      "Run a test's other RUN lines after one fails."),
  PARALLEL_RUNS(
      flag("--parallel-runs").harmless(),
      "Declare RUN lines independent, so that idle workers share them."),
  COLD_START(flag("--cold-start").harmless(), "Load every tool anew for each command."),
  STRICT(
      value(NEGATABLE, "", "--strict").junit("jlit.strict").changesVerdicts(),
      "Fail tests that have lint errors (the default, except with Python configs)."),
  NO_EXECUTE(flag("--no-execute").changesVerdicts(), "Read the tests, but run none: they pass."),
  VALGRIND(flag("--vg").changesVerdicts(), "Run programs under valgrind."),
  VALGRIND_LEAKS(flag("--vg-leak").changesVerdicts(), "Have valgrind look for leaks."),
  VALGRIND_ARG(value(LIST, "ARG", "--vg-arg").changesVerdicts(), "Pass ARG to valgrind."),
  PER_TEST_COVERAGE(
      flag("--per-test-coverage").changesVerdicts(), "Set LLVM_PROFILE_FILE for each RUN line."),
  CROSS_CHECK(
      value(TEXT, "FILECHECK", "--cross-check").changesVerdicts(),
      "Also run this FileCheck on each check; a disagreement is UNRESOLVED."),
  JAVA_TOOL(
      value(LIST, "NAME", "--java-tool").changesVerdicts(),
      "Run this ToolProvider, such as javac, inside jlit's JVM."),
  JAVA_MAIN(
      value(LIST, "NAME=CLASS", "--java-main").changesVerdicts(),
      "Start this main class of JLIT_CLASSPATH, in a JVM of its own, as the command NAME."),
  SCRATCH(
      value(PATH, "FOLDER", "--scratch").changesVerdicts(),
      "Keep the tests' temporary files and times here, and not in the suite."),
  GTEST_SHARDING(
      flag("--gtest-sharding").changesVerdicts(), "Split GoogleTest programs (the default)."),
  NO_GTEST_SHARDING(
      flag("--no-gtest-sharding").changesVerdicts(), "Run each GoogleTest program whole."),
  BUILTIN_TOOLS(
      flag("--builtin-tools").changesVerdicts(), "Always use jlit's FileCheck, not and count."),
  EXTERNAL_TOOLS(
      flag("--external-tools").changesVerdicts(), "Use the FileCheck, not and count on PATH."),

  // Which tests run, and in what order
  FILTER(
      value(TEXT, "REGEX", "--filter").junit("jlit.filter").orVariable("LIT_FILTER"),
      "Run tests whose name matches."),
  FILTER_OUT(
      value(TEXT, "REGEX", "--filter-out").orVariable("LIT_FILTER_OUT"), "Skip tests that match."),
  FILTER_FAILED(flag("--filter-failed"), "Run the tests that failed last time."),
  ALLOW_EMPTY_RUNS(
      flag("--allow-empty-runs").junit("jlit.allowEmptyRuns"),
      "Exit 0 even if no test is executed."),
  MAX_TESTS(value(POSITIVE, "N", "--max-tests"), "Run at most N tests."),
  ORDER(
      value(CHOICE, "ORDER", "--order").oneOf("LEXICAL", "RANDOM", "SMART").harmless(),
      "lexical, random, or smart: failed first, then slowest (the default)."),
  XFAIL(
      value(TEXT, "A;B", "--xfail").orVariable("LIT_XFAIL").changesVerdicts(),
      "Expect these tests to fail."),
  XFAIL_NOT(
      value(TEXT, "A;B", "--xfail-not").orVariable("LIT_XFAIL_NOT").changesVerdicts(),
      "Expect these tests to pass."),
  EXCLUDE_XFAIL(flag("--exclude-xfail"), "Do not run tests that are expected to fail."),
  UNSUPPORTED(
      value(TEXT, "A;B", "--unsupported").orVariable("LIT_UNSUPPORTED"), "Do not run these tests."),
  UNSUPPORTED_NOT(
      value(TEXT, "A;B", "--unsupported-not").orVariable("LIT_UNSUPPORTED_NOT").changesVerdicts(),
      "Run these tests despite their UNSUPPORTED lines."),
  NUM_SHARDS(
      value(POSITIVE, "M", "--num-shards").orVariable("LIT_NUM_SHARDS").harmlessUntilMerged(),
      "Split the tests into M shards."),
  RUN_SHARD(
      value(POSITIVE, "N", "--run-shard").orVariable("LIT_RUN_SHARD").harmlessUntilMerged(),
      "Run shard N, counted from 1."),
  SHARD_FROM_ENV(
      flag("--shard-from-env").harmlessUntilMerged(),
      "Run the shard that Slurm, Kubernetes, GitLab or Bazel names."),
  BALANCE_SHARDS(
      value(PATH, "FILE", "--balance-shards").harmlessUntilMerged(),
      "Even out the shards by the times in this earlier -o file."),
  SHUFFLE(flag("--shuffle").harmless(), "The same as --order=random."),
  INCREMENTAL(flag("-i", "--incremental").harmless(), "The same as --order=smart."),
  MATRIX(
      value(LIST, "NAME=A,B", "--matrix").junit("jlit.matrix.").changesVerdicts(),
      "Run every test with each value of a param. Repeat it for a cross product."),

  // Baselines and reports
  BASELINE(
      value(PATH, "FILE", "--baseline").junit("jlit.baseline").harmless(),
      "Fail only on what is worse than in this baseline."),
  WRITE_BASELINE(
      value(PATH, "FILE", "--write-baseline").junit("jlit.writeBaseline").harmless(),
      "Record the results as a baseline, or update one."),
  JSON(
      value(PATH, "FILE", "-o", "--output").junit("jlit.json").harmless(),
      "Write the results as JSON."),
  HTML(
      value(PATH, "FILE", "--html").junit("jlit.html").harmless(),
      "Write a self-contained web page."),
  MARKDOWN(
      value(PATH, "FILE", "--markdown").junit("jlit.markdown").harmless(),
      "Write a summary for a CI job."),
  GITHUB_ANNOTATIONS(flag("--github-annotations").harmless(), "Mark each failing line for GitHub."),
  XUNIT(value(PATH, "FILE", "--xunit-xml-output").harmless(), "Write xunit XML."),
  RESULT_DB(value(PATH, "FILE", "--resultdb-output").harmless(), "Write ResultDB JSON."),
  TIME_TRACE(value(PATH, "FILE", "--time-trace-output").harmless(), "Write a Chrome trace."),
  REPORT_FAILURES_ONLY(
      flag("--report-failures-only").harmless(), "Leave all but failures out of reports."),
  UNIQUE_REPORT_NAMES(
      flag("--use-unique-output-file-name").harmless(),
      "Put a random word before each report's extension, so that none is replaced."),
  JUNIT_REPORTS(
      value(PATH, "FOLDER", "--junit-reports").harmless(),
      "Run through the JUnit Platform, and write Open Test Reporting XML there."),

  // What the command does
  SHOW_SUITES(flag("--show-suites"), "List the suites, features and substitutions."),
  SHOW_TESTS(flag("--show-tests"), "List the tests."),
  SHOW_USED_FEATURES(flag("--show-used-features"), "List the features that tests ask about."),
  UPDATE_TESTS(
      flag("--update-tests").junit("jlit.update"),
      "Rewrite failed checks and diff targets from the real output."),
  SPLIT(
      flag("--split"),
      "With --update-tests and a matrix, give differing lines a prefix per version."),
  WATCH(flag("--watch"), "Rerun the tests whose files change, until q or Ctrl-C."),
  IGNORE_FAIL(flag("--ignore-fail").harmlessUntilMerged(), "Exit 0 even if tests fail."),
  COMPLETION(flag("--completion"), "Print a completion script for bash and zsh."),
  VERSION(flag("--version"), "Print the version."),

  // Only for JUnit
  OUTPUTS(
      value(PATH, "FOLDER").junit("jlit.outputs").harmless(),
      "Where %t goes; beside the tests if empty."),
  FOLDER(
      value(PATH, "FOLDER").junit("jlit.folder").changesVerdicts(), "Where relative paths start."),
  LEAVES(
      value(TEXT, "WHICH").junit("jlit.leaves").harmless(),
      "What counts as one test: files or run-lines."),
  ALLOW_UNUSED_SETTINGS(
      flag().junit("jlit.allowUnusedSettings"), "Only warn of an unused filter or param.");

  private final SettingSpec spec;
  private final String description;

  Setting(SettingSpec spec, String description) {
    this.spec = spec;
    this.description = description;
  }

  public SettingSpec spec() {
    return spec;
  }

  public String description() {
    return description;
  }

  /** Its name on the command line, as messages give it. */
  public String flagName() {
    return this == PARAM ? "-D" : spec.flags().get(spec.flags().size() - 1);
  }

  /** Its JUnit configuration parameter. Throws if it has none. */
  public String key() {
    return Objects.requireNonNull(spec.key(), name());
  }
}
