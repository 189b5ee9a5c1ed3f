package dev.jlit.runner.result;

/** How a test's script ended, before XFAIL and retries have their say. */
public enum Ending {
  PASSED,
  FAILED,
  /**
   * A command never ran: it is missing, could not start, or was refused. That is no verdict. It is
   * reported as FAIL, as under lit, except where a failure would count as success.
   */
  REFUSED,
  /** The script could not be run, or its verdict cannot be known. */
  UNRESOLVED,
  CANCELLED;

  /** Whether the script showed something about what it tests. */
  public boolean isVerdict() {
    return this == PASSED || this == FAILED;
  }

  /** Whether a line that ends so decides the script, after earlier lines ended in that way. */
  public boolean overrides(Ending earlier) {
    return earlier == PASSED || this == UNRESOLVED || this == CANCELLED;
  }
}
