package dev.jlit.runner.shell.builtin;

/** A command was called in a way that it does not support. The message is whole. */
public final class RefusedUsageException extends Exception {
  private static final long serialVersionUID = 1L;

  public RefusedUsageException(String message) {
    super(message);
  }
}
