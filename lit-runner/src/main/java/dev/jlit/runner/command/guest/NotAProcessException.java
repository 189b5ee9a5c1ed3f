package dev.jlit.runner.command.guest;

/** Users' code did what only a process can do, so its call has no verdict. */
public final class NotAProcessException extends Exception {
  private static final long serialVersionUID = 1L;

  NotAProcessException(String message) {
    super(message, null, false, false);
  }
}
