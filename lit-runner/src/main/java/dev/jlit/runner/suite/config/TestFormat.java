package dev.jlit.runner.suite.config;

import dev.jlit.runner.os.process.Probes;
import dev.jlit.runner.result.TestId;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.support.Message;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How the files in a folder become tests, and how those run. Many threads use one at once. */
public interface TestFormat {
  /**
   * A folder in which discovery looks for tests.
   *
   * @param path its path in the suite, whose root is ""
   * @param files its entries that are no folders, in the order of their names
   */
  record Listing(
      Path folder,
      String path,
      List<File> files,
      FolderSettings settings,
      ConfigFiles configs,
      Probes probes,
      Consumer<Message> messages) {
    /** The tests of these files, which are relative to the folder. */
    public List<ListedTest> inSuite(List<String> names) {
      List<ListedTest> tests = new ArrayList<>();
      for (String name : names) {
        tests.add(new ListedTest(path.isEmpty() ? name : path + "/" + name));
      }
      return tests;
    }
  }

  /** The folder's own tests. */
  List<ListedTest> list(Listing listing);

  /** Why a file that the user named is not a test, or null if it is one. */
  @Nullable String objectionTo(String fileName, FolderSettings.TestFiles files);

  /** The tests that a named file stands for, if there is no objection to it. */
  default List<ListedTest> testsOfFile(String path) {
    return List.of(new ListedTest(path));
  }

  /** Takes a test to its verdict, on the calling thread. */
  TestResult execute(TestCase test, TestContext context) throws InterruptedException;

  /** How the tests' RUN lines are read, or null if they have none. */
  default @Nullable ScriptSettings script() {
    return null;
  }

  /** If the test stands for the tests inside a program, that program's path in the suite; or "". */
  default String programOf(TestCase test) {
    return "";
  }

  /** The tests inside such a test, as far as they are known before it runs. */
  default List<TestId> partsOf(TestCase test) {
    return List.of();
  }
}
