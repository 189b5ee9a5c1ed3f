package dev.jlit.runner.suite.config;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A suite's config and the local configs down to some folder, while discovery is under way. */
public interface FolderSettings {
  TestFiles testFiles();

  /** The settings inside a folder: these, unless it has a local config. */
  FolderSettings enter(Path folder);

  /**
   * The full settings. Ask late and only where there are tests: this may start programs, and a
   * Python config can still change one that was loaded before it.
   */
  Config config();

  /** The parallelism group of each of these tests. */
  List<@Nullable String> parallelismGroups(Suite suite, List<ListedTest> tests);

  /** How many tests of each group may run at once. */
  Map<String, Integer> parallelismLimits();

  /**
   * Which files are tests.
   *
   * @param format null if the config names none
   * @param suffixes null to take the files that have a RUN line
   * @param excludes names of files and folders to skip
   * @param standalone whether tests run only when they are named
   */
  record TestFiles(
      @Nullable TestFormat format,
      @Nullable List<String> suffixes,
      List<String> excludes,
      boolean standalone) {
    private static final List<String> NEVER_ENTERED = List.of("Output", ".git", ".svn");

    /** Whether to look for tests in a subfolder of this name. */
    public boolean enters(String folderName) {
      boolean hidden = suffixes == null && folderName.startsWith(".");
      return !hidden && !NEVER_ENTERED.contains(folderName) && !excludes.contains(folderName);
    }
  }

  /** A suite whose own config has been read, but not yet the local config of its root. */
  record Root(String name, Path sourceRoot, Path execRoot, FolderSettings settings) {}
}
