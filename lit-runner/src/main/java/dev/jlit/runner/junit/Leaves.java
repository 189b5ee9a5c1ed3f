package dev.jlit.runner.junit;

import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.workflow.Setting;
import org.jspecify.annotations.Nullable;

/** What JUnit is told are the tests, and so what its reports count. */
public enum Leaves {
  /** Each test file, as {@code jlit} counts. */
  FILES,
  /** Each RUN line, beneath its file. A file that is unsupported or malformed counts once. */
  RUN_LINES;

  /** Build tools print a count, which should be jlit's. IDEs and the console show a tree. */
  static Leaves of(@Nullable String setting) {
    if (setting == null) {
      return JUnitClient.current().isBuildTool() ? FILES : RUN_LINES;
    }
    return switch (setting) {
      case "files" -> FILES;
      case "run-lines" -> RUN_LINES;
      default ->
          throw new JlitException(
              Setting.LEAVES.key() + " must be files or run-lines, not '" + setting + "'");
    };
  }
}
