package dev.jlit.runner.run;

import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.support.Message;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.Consumer;

/**
 * Discovered tests, ready to run. Many runs can share a JVM.
 *
 * <pre>{@code
 * RunOptions options = new RunOptions().param("clang", "clang-22");
 * try (TestRun run = TestRun.discover(Path.of("test"), options)) {
 *   RunResult result = run.execute(RunListener.NONE);
 * }
 * }</pre>
 */
public interface TestRun extends AutoCloseable {
  /** The service behind {@link #discover}. Only jlit provides it. */
  interface Provider {
    TestRun discover(List<Target> targets, RunOptions options, Consumer<Message> messages);
  }

  /** Finds the tests under one path, ignoring notes and warnings. */
  static TestRun discover(Path path, RunOptions options) {
    return discover(List.of(Target.of(path)), options, message -> {});
  }

  /**
   * Evaluates the configs and finds the tests.
   *
   * @throws dev.jlit.runner.support.JlitException if a path is missing, a config is at fault, no
   *     suite reads a param, there is no test, or a baseline or a report is unusable
   */
  static TestRun discover(List<Target> targets, RunOptions options, Consumer<Message> messages) {
    return ServiceLoader.load(Provider.class, Provider.class.getClassLoader())
        .iterator()
        .next()
        .discover(targets, options, messages);
  }

  /** Every test under the targets, once for each cell, in the order of their names. */
  List<? extends PlannedTest> discovered();

  /** Those that {@link #execute(RunListener)} runs, in starting order. */
  List<? extends PlannedTest> selected();

  /**
   * Runs the selected tests, and then updates, judges and reports as the options say. Interrupting
   * the calling thread stops them.
   */
  default RunResult execute(RunListener listener) {
    return execute(selected(), listener);
  }

  /**
   * Runs some of the {@link #discovered} tests; the others are EXCLUDED in the result. It may be
   * called again, and from several threads.
   */
  RunResult execute(List<? extends PlannedTest> tests, RunListener listener);

  /** Kills the running tests, and starts no more, now or later. Any thread may call this. */
  void cancel(String cause);

  /** Removes the run's temporary folder. */
  @Override
  void close();
}
