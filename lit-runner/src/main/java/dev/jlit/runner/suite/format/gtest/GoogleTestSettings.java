package dev.jlit.runner.suite.format.gtest;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Which files are GoogleTest programs, and how they are started.
 *
 * @param subFolders where to look, relative to each folder of the suite
 * @param prefixes how a program's name may start; any way, if empty
 * @param runUnder the words that go before the program, such as an emulator
 * @param python what runs a program whose name ends in {@code .py}
 * @param sharded whether a test is a slice of a program's tests, rather than the whole program
 * @param workingFolder where programs run: as under lit, the folder that the user is in
 */
public record GoogleTestSettings(
    List<String> subFolders,
    List<String> suffixes,
    List<String> prefixes,
    List<String> runUnder,
    String python,
    boolean sharded,
    Path workingFolder) {

  boolean fits(String fileName) {
    return !fileName.startsWith(".")
        && suffixes.stream().anyMatch(fileName::endsWith)
        && (prefixes.isEmpty() || prefixes.stream().anyMatch(fileName::startsWith));
  }

  List<String> command(Path program) {
    List<String> argv = new ArrayList<>(runUnder);
    if (program.toString().endsWith(".py")) {
      argv.add(python);
    }
    argv.add(program.toString());
    return argv;
  }

  /** As under lit, the list ignores the user's GTEST_FILTER. */
  List<String> listCommand(Path program) {
    List<String> argv = command(program);
    argv.add("--gtest_list_tests");
    argv.add("--gtest_filter=-*DISABLED_*");
    return argv;
  }
}
