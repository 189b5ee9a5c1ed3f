package dev.jlit.runner.rewrite;

import dev.jlit.filecheck.explain.Terminal;
import java.util.List;
import java.util.stream.Collectors;

/** The outcome of an attempt to update a test. No line of it holds a control character. */
public sealed interface Update {
  /**
   * The files are changed, and the test passes.
   *
   * @param diff in the unified format. Of tests that share a file, only the first has its diff
   * @param fixed whether the test allows a retry, so that it counts as FIXED in this run
   */
  record Applied(List<String> diff, boolean fixed) implements Update {}

  /**
   * The files are as they were, unless the reason says otherwise. Further lines of the reason give
   * advice.
   */
  record Refused(String reason) implements Update {
    private static final int MAX_COLUMNS = 400;

    /** With a reason that may quote any output. */
    public static Refused of(String reason) {
      return new Refused(
          reason
              .lines()
              .map(line -> Terminal.fit(Terminal.harmless(line), MAX_COLUMNS))
              .collect(Collectors.joining("\n")));
    }
  }
}
