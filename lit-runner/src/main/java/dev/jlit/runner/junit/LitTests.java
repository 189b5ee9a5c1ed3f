package dev.jlit.runner.junit;

import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.support.JlitException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;

/**
 * Lit tests as JUnit Jupiter's dynamic tests.
 *
 * <pre>
 * &#64;TestFactory
 * Stream&lt;DynamicNode&gt; compiler() {
 *   return LitTests.of(Path.of("src/test/lit"), new RunOptions().feature("asserts"));
 * }
 * </pre>
 *
 * <p>The files run in parallel on jlit's workers, and the {@code jlit.*} configuration parameters
 * override the options.
 */
public final class LitTests {
  private final JupiterRun run;

  private LitTests(JupiterRun run) {
    this.run = run;
  }

  /** The tests under a file or folder, with the default options. */
  public static Stream<DynamicNode> of(Path path) {
    return of(path, LauncherContext.current().settings.newOptions());
  }

  /** The tests under a file or folder. */
  public static Stream<DynamicNode> of(Path path, RunOptions options) {
    return of(List.of(path), options, LauncherContext.current().settings.leaves());
  }

  /**
   * One container for each suite under the paths.
   *
   * @throws JlitException if a config or a setting is at fault, or a path gives no test
   */
  public static Stream<DynamicNode> of(List<Path> paths, RunOptions options, Leaves leaves) {
    JupiterRun run = new JupiterRun(paths, options.copy(), leaves, true, LauncherContext.current());
    return run.endingAfter(run.suites().stream().map(new LitTests(run)::dynamic));
  }

  private DynamicNode dynamic(TreeNode node) {
    if (node instanceof Folder folder) {
      return container(node, folder.children().stream().map(this::dynamic));
    }
    TestFile file = (TestFile) node;
    if (file.runLines().isEmpty()) {
      return test(file.name(), file.place(), file, PendingFile.WHOLE_FILE);
    }
    return container(
        file,
        file.runLines().stream()
            .map(line -> test(line.name(), line.place(), file, line.place().line())));
  }

  private DynamicNode test(String name, SourceLocation place, TestFile file, int line) {
    return DynamicTest.dynamicTest(name, uriOf(place), () -> run.report(file, line));
  }

  private static DynamicNode container(TreeNode node, Stream<DynamicNode> children) {
    return DynamicContainer.dynamicContainer(node.name(), uriOf(node.place()), children);
  }

  /** Without one, a node leads to its factory, which is all that Eclipse can open and rerun. */
  private static @Nullable URI uriOf(SourceLocation place) {
    return JUnitClient.current() == JUnitClient.ECLIPSE ? null : place.uri();
  }
}
