package dev.jlit.runner.cli.console;

import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.support.Message;
import java.util.Set;
import org.fusesource.jansi.Ansi;

/**
 * What the terminal shows.
 *
 * @param resultLines which tests get a line such as {@code PASS: suite :: test (1 of 9)}
 * @param logs which tests get their full log
 * @param threshold the least level of the notes and warnings that are shown
 * @param explains whether failures get a short explanation
 * @param terse whether the summary counts only failures
 * @param redrawSeconds the least time between two drawings of the progress bar
 * @param slowest how many of the slowest tests the summary lists, above a histogram; 0 for neither
 * @param listed the verdicts whose tests the summary names, besides failures
 */
public record Display(
    Amount resultLines,
    Amount logs,
    Message.Level threshold,
    boolean explains,
    boolean terse,
    boolean progressBar,
    double redrawSeconds,
    boolean colour,
    boolean relativePaths,
    int slowest,
    Set<ResultCode> listed) {

  /** Which tests something is shown for. */
  public enum Amount {
    OFF,
    FAILED,
    FAILED_OR_FLAKY,
    ALL;

    boolean covers(TestResult result) {
      return switch (this) {
        case OFF -> false;
        case FAILED -> result.code().isFailure();
        case FAILED_OR_FLAKY -> result.code().isFailure() || result.attempts().size() > 1;
        case ALL -> true;
      };
    }
  }

  /** The text in the colour of a verdict. */
  String paint(String text, ResultCode code) {
    if (!colour) {
      return text;
    }
    Ansi.Color hue =
        switch (code) {
          case PASS, XFAIL -> Ansi.Color.GREEN;
          case EXCLUDED, SKIPPED, UNSUPPORTED, FLAKYPASS, FIXED -> Ansi.Color.YELLOW;
          case UNRESOLVED, TIMEOUT, FAIL, XPASS -> Ansi.Color.RED;
        };
    return Ansi.ansi().fg(hue).a(text).reset().toString();
  }
}
