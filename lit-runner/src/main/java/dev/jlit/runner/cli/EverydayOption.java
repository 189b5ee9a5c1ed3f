package dev.jlit.runner.cli;

import picocli.CommandLine.Model.OptionSpec;

/**
 * The options of an edit loop and of a build's test target. Unlike the others they are no
 * annotations, since reading the first of those takes the JVM a tenth of a short run.
 */
enum EverydayOption {
  QUIET("Show only the names of failed tests.", "-q", "--quiet"),
  SUCCINCT("Show no line for tests that pass.", "-s", "--succinct"),
  VERBOSE(
      "Show the full log of each failed test.", "-v", "--verbose", "-vv", "--echo-all-commands"),
  SHOW_ALL("Show the full log of every test.", "-a", "--show-all"),
  WORKERS(
      "Run N tests at once (default: LIT_MAX_WORKERS, or the processors).",
      "-j",
      "--workers",
      "--threads"),
  NO_PROGRESS_BAR("Show no progress bar.", "--no-progress-bar"),
  SKIP_TIME_RECORDING("Leave .lit_test_times.txt alone.", "--skip-test-time-recording");

  /** The annotated options have -1, and so follow these in the help. */
  private static final int FIRST = -2;

  private final String description;

  @SuppressWarnings("ImmutableEnumChecker") // Nothing changes it.
  final String[] names;

  EverydayOption(String description, String... names) {
    this.description = description;
    this.names = names;
  }

  boolean takesValue() {
    return this == WORKERS;
  }

  OptionSpec describe(RunCommand run) {
    OptionValue value =
        new OptionValue() {
          @Override
          void apply(Object given) {
            applyTo(run, given);
          }
        };
    OptionSpec.Builder builder = value.option(names).description(description).order(FIRST);
    return takesValue()
        ? builder.paramLabel("N").type(Integer.class).converters(new Counts.Positive()).build()
        : builder.type(boolean.class).build();
  }

  private void applyTo(RunCommand run, Object given) {
    boolean on = Boolean.TRUE.equals(given);
    switch (this) {
      case QUIET -> run.outputFlags.quiet(on);
      case SUCCINCT -> run.outputFlags.succinct(on);
      case VERBOSE -> run.outputFlags.verbose(on);
      case SHOW_ALL -> run.outputFlags.showAll(on);
      case WORKERS -> run.executionFlags.workers = (Integer) given;
      case NO_PROGRESS_BAR -> run.outputFlags.noProgressBar(on);
      case SKIP_TIME_RECORDING -> run.executionFlags.skipTimeRecording = on;
    }
  }
}
