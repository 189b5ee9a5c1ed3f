package dev.jlit.runner.lint;

import java.nio.file.Path;

/**
 * Something in a test file that does not do what it seems to. Lines and columns count from 1.
 *
 * @param isError whether that is certain; otherwise the finding is a warning
 */
public record Finding(Path file, int line, int column, boolean isError, Rule rule, String message) {
  public String severity() {
    return isError ? "error" : "warning";
  }

  /** {@code file:line:col: severity: message [rule]}, with the file as given. */
  public String format(Path shownFile) {
    return shownFile
        + ":"
        + line
        + ":"
        + column
        + ": "
        + severity()
        + ": "
        + message
        + " ["
        + rule.id()
        + "]";
  }
}
