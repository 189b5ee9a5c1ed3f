package dev.jlit.runner.suite.script;

import dev.jlit.runner.shell.syntax.ShellText;

/**
 * A RUN line after substitution.
 *
 * @param written the directive; a command of the suite's preamble is at line 0
 * @param escaped the result with {@code %%} still escaped, so that each {@code %} in it is one that
 *     nothing substituted
 * @param shell the result as the shell gets it
 */
public record ExpandedRun(Script.Run written, String escaped, ShellText shell) {
  public int line() {
    return written.line();
  }
}
