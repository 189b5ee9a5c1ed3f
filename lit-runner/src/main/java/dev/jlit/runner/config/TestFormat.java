package dev.jlit.runner.config;

import java.nio.file.Path;
import java.util.List;

/** How the files in a folder become tests, and how those run. */
public sealed interface TestFormat {
  /**
   * Files with RUN lines: lit's {@code ShTest}.
   *
   * @param external whether bash runs the lines, rather than the internal shell
   * @param extraSubstitutions applied before the config's own
   * @param preamble commands that run before the first RUN line
   */
  record Shell(boolean external, List<Substitution> extraSubstitutions, List<String> preamble)
      implements TestFormat {}

  /**
   * GoogleTest programs.
   *
   * @param subFolders where to look, relative to each folder of the suite
   * @param prefixes how a program's name may start; any way, if empty
   * @param runUnder the words that go before the program, such as an emulator
   * @param sharded whether a test is a slice of a program's tests, rather than the whole program
   * @param workingFolder where programs run: as under lit, the folder that the user is in
   */
  record GoogleTest(
      List<String> subFolders,
      List<String> suffixes,
      List<String> prefixes,
      List<String> runUnder,
      boolean sharded,
      Path workingFolder)
      implements TestFormat {}

  /** A format that only Python could run. Its tests are UNRESOLVED, with this reason. */
  record Refused(String reason) implements TestFormat {}
}
