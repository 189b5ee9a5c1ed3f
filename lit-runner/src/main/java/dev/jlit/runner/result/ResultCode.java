package dev.jlit.runner.result;

/** A test's verdict, under lit's name for it. The order is that of the summary. */
public enum ResultCode {
  EXCLUDED("Excluded", false),
  SKIPPED("Skipped", false),
  UNSUPPORTED("Unsupported", false),
  PASS("Passed", false),
  FLAKYPASS("Passed With Retry", false),
  FIXED("Passed After Update", false),
  XFAIL("Expectedly Failed", false),
  UNRESOLVED("Unresolved", true),
  TIMEOUT("Timed Out", true),
  FAIL("Failed", true),
  XPASS("Unexpectedly Passed", true);

  private final String label;
  private final boolean failure;

  ResultCode(String label, boolean failure) {
    this.label = label;
    this.failure = failure;
  }

  /** The heading in the summary. */
  public String label() {
    return label;
  }

  public boolean isFailure() {
    return failure;
  }

  /** Whether this is a failure, counting one that the test expects. */
  public boolean isFailureOrXfail() {
    return failure || this == XFAIL;
  }
}
