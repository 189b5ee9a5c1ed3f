package dev.jlit.runner.shell.common;

import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.shell.syntax.ShellText;
import java.util.List;

/**
 * A RUN line that is ready to run.
 *
 * @param line its line in the test file, or 0 for a command of the suite's preamble
 * @param written its text before substitution
 * @param shell the substituted text with its tree, which may hold {@code OneWord} stand-ins and
 *     {@code %{readfile:PATH}}
 */
public record ShellLine(int line, String written, ShellText shell) {
  public ShellLine(int line, String written, String text) {
    this(line, written, new ShellText(text));
  }

  public String text() {
    return shell.text();
  }

  /** Its result if the script ends before it. */
  public RunLineResult notRun() {
    return new RunLineResult(
        line, written, PathQuoter.forLog(text()), RunLineResult.Status.NOT_RUN, 0, "", List.of());
  }
}
