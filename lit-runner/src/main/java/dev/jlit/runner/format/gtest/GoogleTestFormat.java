package dev.jlit.runner.format.gtest;

import dev.jlit.runner.config.FolderSettings;
import dev.jlit.runner.config.TestCase;
import dev.jlit.runner.config.TestContext;
import dev.jlit.runner.config.TestFormat;
import dev.jlit.runner.format.FileChooser;
import dev.jlit.runner.process.Deadline;
import dev.jlit.runner.process.Programs.Captured;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.support.Message;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * GoogleTest programs. Their shards have lit's names, such as {@code FooTests/0/2}.
 *
 * @param subFolders where to look, relative to each folder of the suite
 * @param prefixes how a program's name may start; any way, if empty
 * @param runUnder the words that go before the program, such as an emulator
 * @param sharded whether a test is a slice of a program's tests, rather than the whole program
 * @param workingFolder where programs run: as under lit, the folder that the user is in
 */
public record GoogleTestFormat(
    List<String> subFolders,
    List<String> suffixes,
    List<String> prefixes,
    List<String> runUnder,
    boolean sharded,
    Path workingFolder)
    implements TestFormat {
  /** The name of the one test of a program that would not list its tests. */
  static final String UNLISTED = "failed_to_discover_tests_from_gtest";

  private static final int TESTS_PER_SHARD = 512;

  @Override
  public @Nullable String objectionTo(String fileName, FolderSettings.TestFiles files) {
    return FileChooser.objectionToSuffix(fileName, suffixes);
  }

  @Override
  public TestResult execute(TestCase test, TestContext context) {
    RunOptions options = context.options();
    if (options.noExecute()) {
      return test.verdict(ResultCode.PASS, TestCase.NOT_EXECUTED);
    }
    List<String> wrapper = options.valgrind() == null ? List.of() : options.valgrind().command();
    Deadline deadline = context.startClock();
    TestResult result;
    try (deadline) {
      result = ShardRun.run(test, this, wrapper, context.scope());
    }
    if (deadline.hasExpired()) {
      return test.verdict(ResultCode.TIMEOUT, deadline.describe() + "\n" + result.note());
    }
    return context.scope().isCancelled() ? test.verdict(ResultCode.SKIPPED, "interrupted") : result;
  }

  @Override
  public List<String> list(Listing listing) {
    Path folder = listing.folder();
    FolderSettings settings = listing.settings();
    List<String> programs = programs(folder, settings.testFiles().excludes());
    if (programs.isEmpty()) {
      return List.of();
    }
    Map<String, String> environment = settings.config().environment();
    List<String> shards = new ArrayList<>();
    for (String program : programs) {
      Path path = folder.resolve(program).normalize();
      Captured listed =
          listing.probes().start(listCommand(path), workingFolder, environment).await();
      if (listed.status() != 0) {
        listing
            .messages()
            .accept(
                Message.warning(
                    path + " would not list its tests: exit status " + listed.status()));
        shards.add(program + "/" + UNLISTED);
        continue;
      }
      int tests = countEnabled(listed.stdout());
      int cores = Runtime.getRuntime().availableProcessors();
      int count = Math.max(Math.min(tests, cores), (tests + TESTS_PER_SHARD - 1) / TESTS_PER_SHARD);
      for (int index = 0; sharded && index < count; index++) {
        shards.add(program + "/" + index + "/" + count);
      }
      if (!sharded && tests > 0) {
        shards.add(program);
      }
    }
    return listing.inSuite(shards);
  }

  List<String> command(Path program) {
    List<String> argv = new ArrayList<>(runUnder);
    if (program.toString().endsWith(".py")) {
      argv.add("python3");
    }
    argv.add(program.toString());
    return argv;
  }

  /** No filter is passed, so that the count obeys the user's GTEST_FILTER and no shard is empty. */
  List<String> listCommand(Path program) {
    List<String> argv = command(program);
    argv.add("--gtest_list_tests");
    return argv;
  }

  private List<String> programs(Path folder, List<String> excludes) {
    List<String> programs = new ArrayList<>();
    for (String subFolder : subFolders) {
      File directory = folder.resolve(subFolder).toFile();
      if (!directory.isDirectory()) {
        continue;
      }
      for (String name : FileChooser.namesIn(directory)) {
        boolean fits =
            suffixes.stream().anyMatch(name::endsWith)
                && (prefixes.isEmpty() || prefixes.stream().anyMatch(name::startsWith));
        if (fits
            && !name.startsWith(".")
            && !excludes.contains(name)
            && new File(directory, name).isFile()) {
          programs.add(subFolder.isEmpty() ? name : subFolder + "/" + name);
        }
      }
    }
    return programs;
  }

  /** A listing has a line for each suite, and below it an indented line for each test. */
  private static int countEnabled(String listing) {
    int count = 0;
    String suite = "";
    for (String line : listing.split("\n", -1)) {
      int comment = line.indexOf('#');
      String name = (comment < 0 ? line : line.substring(0, comment)).strip();
      if (!line.startsWith("  ")) {
        suite = name;
      } else if (suite.endsWith(".")
          && !name.isEmpty()
          && !isDisabled(suite)
          && !isDisabled(name)) {
        count++;
      }
    }
    return count;
  }

  private static boolean isDisabled(String name) {
    return name.startsWith("DISABLED_") || name.contains("/DISABLED_");
  }

  @Override
  public String programOf(TestCase test) {
    return test.path().replaceFirst("/[0-9]+/[0-9]+$", "");
  }
}
