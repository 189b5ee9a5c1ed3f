package dev.jlit.runner.support;

import java.nio.file.Path;

/**
 * A usage, config or I/O error that stops a run. The message is whole: the command line prints it
 * without a stack trace and exits 2.
 */
public final class JlitException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public JlitException(String message) {
    super(message);
  }

  public JlitException(String message, Throwable cause) {
    super(message, cause);
  }

  /** An error that reads {@code file:line: message}. */
  public static JlitException at(Path file, int line, String message) {
    return new JlitException(file + ":" + line + ": " + message);
  }
}
