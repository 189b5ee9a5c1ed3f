package dev.jlit.runner.junit;

/** A test that is UNRESOLVED, timed out or was cancelled. Reports count it as an error. */
final class NoVerdictException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  NoVerdictException(String message) {
    super(message);
  }
}
