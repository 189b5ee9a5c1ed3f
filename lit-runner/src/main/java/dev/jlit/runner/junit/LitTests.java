package dev.jlit.runner.junit;

import dev.jlit.runner.config.TestCase;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.schedule.Scheduler;
import dev.jlit.runner.schedule.TestEvents;
import dev.jlit.runner.support.JlitException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.opentest4j.TestAbortedException;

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
 * <p>A file runs when JUnit comes to it, so JUnit's settings decide how many run at once.
 */
public final class LitTests {
  private final OpenRun open;
  private final AtomicInteger filesLeft;
  private final Scheduler scheduler;

  private LitTests(OpenRun open) {
    this.open = open;
    scheduler = open.run().newScheduler(TestEvents.NONE);
    filesLeft = new AtomicInteger(open.run().selected().size());
  }

  /** The tests under a file or folder, with the default options. */
  public static Stream<DynamicNode> of(Path path) {
    return of(path, new RunOptions());
  }

  /** The tests under a file or folder. The system property {@code jlit.leaves} is heeded. */
  public static Stream<DynamicNode> of(Path path, RunOptions options) {
    return of(List.of(path), options, Leaves.of(System.getProperty(Leaves.PARAMETER)));
  }

  /**
   * One container for each suite under the paths.
   *
   * @param options belong to these tests from now on
   * @throws JlitException if a config is at fault, or a path or the filters give no test
   */
  public static Stream<DynamicNode> of(List<Path> paths, RunOptions options, Leaves leaves) {

    OpenRun open = OpenRun.withMessagesInErrors(paths, options);
    return Folder.suitesOf(open.run(), leaves).stream().map(new LitTests(open)::dynamic);
  }

  private DynamicNode dynamic(Node node) {
    if (node instanceof Folder folder) {
      return container(node, folder.children().stream().map(this::dynamic));
    }
    TestFile file = (TestFile) node;
    if (file.runLines().isEmpty()) {
      return DynamicTest.dynamicTest(
          file.name(), file.place().uri(), () -> report(Outcome.ofFile(execute(file.test()))));
    }
    Lines lines = new Lines(file);
    return container(file, file.runLines().stream().map(lines::dynamic));
  }

  private static DynamicNode container(Node node, Stream<DynamicNode> children) {
    return DynamicContainer.dynamicContainer(node.name(), node.place().uri(), children);
  }

  private TestResult execute(TestCase test) {
    CompletableFuture<TestResult> result = scheduler.submit(test);
    try {
      return result.get();
    } catch (InterruptedException | ExecutionException e) {
      scheduler.stop("interrupted");
      Thread.currentThread().interrupt();
      return result.join();
    } finally {
      // Not when the stream closes: JUnit closes it before concurrent tests have run.
      if (filesLeft.decrementAndGet() == 0) {
        try (open) {
          scheduler.close();
        }
      }
    }
  }

  private static void report(Outcome outcome) throws Throwable {
    if (outcome instanceof Outcome.Failed failed) {
      throw failed.cause();
    }
    if (outcome instanceof Outcome.Skipped skipped) {
      throw new TestAbortedException(skipped.reason());
    }
  }

  /**
   * A file's RUN lines. They depend on each other, so the first that JUnit asks for runs them all.
   */
  private final class Lines {
    private final TestFile file;
    private Map<Integer, Outcome> outcomes = Map.of();
    private @Nullable Outcome unreportedFailure;

    Lines(TestFile file) {
      this.file = file;
    }

    DynamicNode dynamic(TestFile.RunLine line) {
      return DynamicTest.dynamicTest(
          line.name(), line.place().uri(), () -> report(outcome(line.place().line())));
    }

    private synchronized Outcome outcome(int line) {
      if (outcomes.isEmpty()) {
        TestResult result = execute(file.test());
        outcomes = Outcome.ofLines(file, result);
        unreportedFailure = Outcome.ofFile(result) instanceof Outcome.Failed failed ? failed : null;
      }
      Outcome outcome = Objects.requireNonNull(outcomes.get(line));
      // A line that is selected alone must not just be skipped when one before it fails.
      if (outcome instanceof Outcome.Skipped && unreportedFailure != null) {
        outcome = unreportedFailure;
      }
      if (outcome instanceof Outcome.Failed) {
        unreportedFailure = null;
      }
      return outcome;
    }
  }
}
