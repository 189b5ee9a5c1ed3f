package dev.jlit.runner.command;

/**
 * Thrown by a {@link JavaCommand} that cannot do what its RUN line asks. The test is UNRESOLVED, so
 * neither {@code not} nor XFAIL makes a pass of it.
 */
public final class RefusedCallException extends Exception {
  private static final long serialVersionUID = 1L;

  /** The message is one line that says what to write instead. */
  public RefusedCallException(String message) {
    super(message);
  }
}
