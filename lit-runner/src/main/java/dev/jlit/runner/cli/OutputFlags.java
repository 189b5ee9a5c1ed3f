package dev.jlit.runner.cli;

import dev.jlit.runner.cli.console.Display;
import dev.jlit.runner.cli.console.Display.Amount;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.support.Message;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say what the terminal shows. They are methods because the later one wins. */
final class OutputFlags {
  enum Threshold {
    NOTE,
    WARNING,
    ERROR
  }

  private Amount logs = Amount.OFF;
  private Amount resultLines = Amount.ALL;
  private boolean explains = true;
  private boolean terse;
  private boolean progressBar = true;
  private final Set<ResultCode> listed = EnumSet.noneOf(ResultCode.class);

  @Option(
      names = "--diagnostic-level",
      paramLabel = "LEVEL",
      description = "Show messages from this level up: note (the default), warning or error.")
  Threshold threshold = Threshold.NOTE;

  @Option(
      names = {"-r", "--relative-paths"},
      description = "List tests by their path from the working folder.")
  boolean relativePaths;

  @Option(
      names = "--time-tests",
      paramLabel = "N",
      arity = "0..1",
      preprocessor = Counts.Slowest.class,
      converter = Counts.Slowest.class,
      description = "List the 20 slowest tests, or =N or =all, with a histogram.")
  int slowest;

  @Option(
      names = "--min-output-interval",
      paramLabel = "SECONDS",
      converter = Counts.Seconds.class,
      description = "Redraw the progress bar no more often than this (default: 0.1).")
  double redrawSeconds = 0.1;

  void quiet(boolean given) {
    if (given) {
      resultLinesFor(Amount.FAILED);
      logsFor(Amount.OFF);
      threshold = Threshold.ERROR;
      terse = true;
      progressBar = false;
    }
  }

  void succinct(boolean given) {
    if (given) {
      resultLinesFor(Amount.FAILED);
      progressBar = true;
    }
  }

  void verbose(boolean given) {
    if (given) {
      logsFor(Amount.FAILED);
    }
  }

  void showAll(boolean given) {
    if (given) {
      logsFor(Amount.ALL);
    }
  }

  @Option(
      names = "--test-output",
      paramLabel = "WHICH",
      description = "Whose full logs to show: off, failed, failed-or-flaky or all.")
  void logsFor(@Nullable Amount amount) {
    if (amount != null) {
      logs = amount;
      explains = false;
      resultLines = resultLines.compareTo(amount) < 0 ? amount : resultLines;
    }
  }

  @Option(
      names = "--print-result-after",
      paramLabel = "WHICH",
      description = "Whose result lines to show: off, failed, failed-or-flaky or all.")
  void resultLinesFor(@Nullable Amount amount) {
    if (amount != null) {
      resultLines = amount;
      logs = logs.compareTo(amount) > 0 ? amount : logs;
    }
  }

  @Option(names = "--terse-summary", description = "Count only failures in the summary.")
  void terse(boolean given) {
    terse |= given;
  }

  @Option(names = "--no-terse-summary", description = "Count every result (the default).")
  void notTerse(boolean given) {
    terse &= !given;
  }

  @Option(names = "--progress-bar", description = "Show progress on a terminal (the default).")
  void progressBar(boolean given) {
    progressBar |= given;
  }

  void noProgressBar(boolean given) {
    progressBar &= !given;
  }

  @Option(names = "--show-excluded", description = "List the EXCLUDED tests in the summary.")
  void showExcluded(boolean given) {
    list(ResultCode.EXCLUDED, given);
  }

  @Option(names = "--show-skipped", description = "List the SKIPPED tests in the summary.")
  void showSkipped(boolean given) {
    list(ResultCode.SKIPPED, given);
  }

  @Option(names = "--show-unsupported", description = "List the UNSUPPORTED tests in the summary.")
  void showUnsupported(boolean given) {
    list(ResultCode.UNSUPPORTED, given);
  }

  @Option(names = "--show-pass", description = "List the PASS tests in the summary.")
  void showPass(boolean given) {
    list(ResultCode.PASS, given);
  }

  @Option(names = "--show-flakypass", description = "List the FLAKYPASS tests in the summary.")
  void showFlakypass(boolean given) {
    list(ResultCode.FLAKYPASS, given);
  }

  @Option(names = "--show-fixed", description = "List the FIXED tests in the summary.")
  void showFixed(boolean given) {
    list(ResultCode.FIXED, given);
  }

  @Option(names = "--show-xfail", description = "List the XFAIL tests in the summary.")
  void showXfail(boolean given) {
    list(ResultCode.XFAIL, given);
  }

  @Option(names = "--show-xpass", description = "List the XPASS tests in the summary.")
  void showXpass(boolean given) {
    list(ResultCode.XPASS, given);
  }

  private void list(ResultCode code, boolean given) {
    if (given) {
      listed.add(code);
    }
  }

  Display display(Host host) {
    return new Display(
        resultLines,
        logs,
        explains && resultLines != Amount.OFF,
        terse,
        host.terminal() && progressBar,
        redrawSeconds,
        host.wantsColour(),
        relativePaths,
        slowest,
        Set.copyOf(listed));
  }

  void show(Message message, Host host) {
    boolean shown =
        switch (message.level()) {
          case NOTE -> threshold == Threshold.NOTE;
          case WARNING -> threshold != Threshold.ERROR;
          case OUTPUT, DEBUG, ERROR -> true;
        };
    if (message.level() == Message.Level.OUTPUT) {
      host.out().println(message.text().stripTrailing());
    } else if (shown) {
      host.say("jlit: " + message.level().name().toLowerCase(Locale.ROOT) + ": " + message.text());
    }
  }
}
