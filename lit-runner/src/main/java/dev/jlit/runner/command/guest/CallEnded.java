package dev.jlit.runner.command.guest;

/** Unwinds a thread whose process would be dead by now. */
final class CallEnded extends Error {
  private static final long serialVersionUID = 1L;

  CallEnded() {
    super("the command has ended", null, false, false);
  }
}
