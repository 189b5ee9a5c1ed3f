package dev.jlit.runner.cli.console;

import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.engine.schedule.TestEvents;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.suite.config.TestCase;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** Prints each result as it arrives. */
public final class ConsoleListener implements TestEvents, AutoCloseable {
  static final String STARS = "********************";

  private final Display display;
  private final ResultFilter filter;
  private final PrintStream out;
  private final Session run;
  private @Nullable FailurePrinter failures;
  private final int total;
  private final @Nullable ProgressBar progress;
  private int done;

  /** Prints the heading. */
  public ConsoleListener(Session run, Display display, ResultFilter filter, PrintStream out) {
    this.filter = filter;
    this.run = run;
    this.display = display;
    this.out = out;
    total = run.selected().size();
    int discovered = run.discovered().size();
    String count = total == discovered ? Integer.toString(total) : total + " of " + discovered;
    out.println(
        "-- Testing: " + count + " tests, " + run.workersFor(run.selected()) + " workers --");
    progress = display.progressBar() ? new ProgressBar(total, display.redrawSeconds(), out) : null;
    out.flush();
  }

  @Override
  public void finished(TestCase test, TestResult result) {
    if (result.code() == ResultCode.SKIPPED) {
      return;
    }
    done++;
    boolean shown = display.resultLines().covers(result) && filter.shows(result);
    if (shown) {
      close();
      print(test, result);
    }
    if (progress != null) {
      progress.update(done, result.code().isFailure());
    }
    out.flush();
  }

  private void print(TestCase test, TestResult result) {
    ResultCode code = result.code();
    String name = result.id().fullName();
    int attempts = result.attempts().size();
    String retries =
        attempts > 1 ? ", " + attempts + " of " + result.maxAttempts() + " attempts" : "";
    out.println(
        display.paint(result.codeName(), code)
            + ": "
            + name
            + " ("
            + done
            + " of "
            + total
            + retries
            + ")");
    if (display.logs().covers(result)) {
      if (code.isFailure()) {
        out.println(STARS + " TEST '" + name + "' FAILED " + STARS);
      }
      out.println(result.log());
      out.println(STARS);
    } else if (display.explains() && code.isFailure()) {
      if (failures == null) {
        failures = new FailurePrinter(display, out);
      }
      failures.print(result, part -> run.rerunOf(test, part));
    }
    if (!result.extras().metrics().isEmpty() || !result.extras().microResults().isEmpty()) {
      MetricsPrinter.print(result, out);
    }
  }

  /** Takes the progress bar off the screen. */
  @Override
  public void close() {
    if (progress != null) {
      progress.erase();
    }
  }
}
