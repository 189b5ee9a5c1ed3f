package dev.jlit.runner.cli.console;

import dev.jlit.runner.result.ResultCode;
import java.util.Set;
import org.fusesource.jansi.Ansi;

/**
 * What the terminal shows.
 *
 * @param resultLines which tests get a line such as {@code PASS: suite :: test (1 of 9)}
 * @param logs which tests get their full log
 * @param explains whether failures get a short explanation
 * @param terse whether the summary counts only failures
 * @param listed the verdicts whose tests the summary names, besides failures
 */
public record Display(
    Amount resultLines,
    Amount logs,
    boolean explains,
    boolean terse,
    boolean progressBar,
    boolean colour,
    boolean relativePaths,
    boolean timeTests,
    Set<ResultCode> listed) {

  /** Which tests something is shown for. */
  public enum Amount {
    OFF,
    FAILED,
    ALL;

    boolean covers(ResultCode code) {
      return this == ALL || (this == FAILED && code.isFailure());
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
