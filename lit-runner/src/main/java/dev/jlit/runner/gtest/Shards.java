package dev.jlit.runner.gtest;

import dev.jlit.runner.config.FolderSettings;
import dev.jlit.runner.config.TestFormat;
import dev.jlit.runner.config.tools.Probes;
import dev.jlit.runner.process.Programs.Captured;
import dev.jlit.runner.support.Message;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Finds GoogleTest programs and names their shards, such as {@code FooTests/0/2}, as lit does. */
public final class Shards {
  /** The name of the one test of a program that would not list its tests. */
  static final String UNLISTED = "failed_to_discover_tests_from_gtest";

  private static final int TESTS_PER_SHARD = 512;

  private final Probes probes;
  private final Consumer<Message> messages;

  public Shards(Probes probes, Consumer<Message> messages) {
    this.probes = probes;
    this.messages = messages;
  }

  /** The shards of the programs that belong to a folder, as paths relative to it. */
  public List<String> list(Path folder, TestFormat.GoogleTest format, FolderSettings settings) {
    List<String> programs = programs(folder, format, settings.selection().excludes());
    if (programs.isEmpty()) {
      return List.of();
    }
    Map<String, String> environment = settings.config().environment();
    List<String> shards = new ArrayList<>();
    for (String program : programs) {
      Path path = folder.resolve(program).normalize();
      Captured listing =
          probes.start(listCommand(path, format), format.workingFolder(), environment).await();
      if (listing.status() != 0) {
        messages.accept(
            Message.warning(path + " would not list its tests: exit status " + listing.status()));
        shards.add(program + "/" + UNLISTED);
        continue;
      }
      int tests = countEnabled(listing.stdout());
      int cores = Runtime.getRuntime().availableProcessors();
      int count = Math.max(Math.min(tests, cores), (tests + TESTS_PER_SHARD - 1) / TESTS_PER_SHARD);
      for (int index = 0; format.sharded() && index < count; index++) {
        shards.add(program + "/" + index + "/" + count);
      }
      if (!format.sharded() && tests > 0) {
        shards.add(program);
      }
    }
    return shards;
  }

  static List<String> command(Path program, TestFormat.GoogleTest format) {
    List<String> argv = new ArrayList<>(format.runUnder());
    if (program.toString().endsWith(".py")) {
      argv.add("python3");
    }
    argv.add(program.toString());
    return argv;
  }

  /** No filter is passed, so that the count obeys the user's GTEST_FILTER and no shard is empty. */
  static List<String> listCommand(Path program, TestFormat.GoogleTest format) {
    List<String> argv = command(program, format);
    argv.add("--gtest_list_tests");
    return argv;
  }

  private static List<String> programs(
      Path folder, TestFormat.GoogleTest format, List<String> excludes) {
    List<String> programs = new ArrayList<>();
    for (String subFolder : format.subFolders()) {
      File directory = folder.resolve(subFolder).toFile();
      String[] names = directory.list();
      if (names == null) {
        continue;
      }
      Arrays.sort(names);
      for (String name : names) {
        boolean fits =
            format.suffixes().stream().anyMatch(name::endsWith)
                && (format.prefixes().isEmpty()
                    || format.prefixes().stream().anyMatch(name::startsWith));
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
}
