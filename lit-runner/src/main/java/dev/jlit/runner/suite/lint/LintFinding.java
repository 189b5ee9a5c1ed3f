package dev.jlit.runner.suite.lint;

import dev.jlit.filecheck.Span;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Something in a test file that does not do what it seems to.
 *
 * @param span a part of one line, in {@code char}s counted from 1
 * @param isError whether that is certain; otherwise the finding is a warning
 * @param fix the text to put in the span's place, if the remedy is obvious
 */
public record LintFinding(
    Path file, Span span, boolean isError, Rule rule, String message, @Nullable String fix) {
  public int line() {
    return span.start().line();
  }

  public int column() {
    return span.start().column();
  }

  public String severity() {
    return isError ? "error" : "warning";
  }

  /** {@code file:line:col: severity: message [rule]}, with the file as given. */
  public String format(Path shownFile) {
    String place = shownFile + ":" + line() + ":" + column();
    return place + ": " + severity() + ": " + message + " [" + rule.id() + "]";
  }
}
