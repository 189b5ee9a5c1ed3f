package dev.jlit.runner.result;

/** How a test's script ended, before XFAIL and retries have their say. */
public enum Ending {
  PASSED,
  FAILED,
  /** Failed since a command was not found. */
  MISSING_TOOL,
  /** The script could not be run, or its verdict cannot be known. */
  UNRESOLVED,
  CANCELLED
}
