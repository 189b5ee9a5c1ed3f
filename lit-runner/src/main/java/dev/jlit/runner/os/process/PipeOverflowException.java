package dev.jlit.runner.os.process;

import java.io.IOException;

/** A pipeline was stopped since too much of a command's output went unread. */
public final class PipeOverflowException extends IOException {
  private static final long serialVersionUID = 1L;

  PipeOverflowException(String message) {
    super(message);
  }
}
