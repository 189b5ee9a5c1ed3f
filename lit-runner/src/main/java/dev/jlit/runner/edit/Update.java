package dev.jlit.runner.edit;

import java.util.List;

/** What came of the attempt to update a test. No text holds a control character. */
public sealed interface Update {
  /** The files are changed, and the test passes. The diff is in the unified format. */
  record Applied(List<String> diff) implements Update {}

  /** The files are as they were. */
  record Refused(String reason) implements Update {}
}
