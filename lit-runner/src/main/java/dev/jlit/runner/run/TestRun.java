package dev.jlit.runner.run;

import dev.jlit.runner.command.JavaCommand;
import dev.jlit.runner.config.ConfigOptions;
import dev.jlit.runner.process.ProcessScope;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.support.Message;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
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
public final class TestRun implements AutoCloseable {
  private final List<Target> targets;
  private final RunOptions options;
  private final Consumer<Message> messages;
  private final RunFolder folder;
  private final ConfigOptions configOptions;
  private final Planner.Plan plan;
  private final List<PlannedTest> matching;
  private final int[] dealt;
  private final List<PlannedTest> selected;

  private final List<Scheduler> executing = new CopyOnWriteArrayList<>();
  private volatile String cancelCause = "";

  private TestRun(
      List<Target> targets,
      RunOptions options,
      Consumer<Message> messages,
      ProcessScope scope,
      RunFolder folder) {
    this.targets = List.copyOf(targets);
    this.options = options;
    this.messages = messages;
    this.folder = folder;
    configOptions = options.configOptions(folder.environment());
    plan = new Planner(targets, options, configOptions, messages, scope).plan();
    TestTimes times = new TestTimes(plan.tests());
    matching = List.copyOf(options.selection.matching(plan.tests(), times));
    dealt = options.selection.deal(matching);
    selected = options.selection.arrange(matching, dealt, times);
  }

  /** Finds the tests under one path, ignoring notes and warnings. */
  public static TestRun discover(Path path, RunOptions options) {
    return discover(List.of(Target.of(path)), options, message -> {}, new ProcessScope());
  }

  /**
   * Evaluates the configs and finds the tests.
   *
   * @param scope cancelling it ends a config or a probe that hangs
   * @throws JlitException if a path is missing, a config is at fault, or there is no test
   */
  public static TestRun discover(
      List<Target> targets, RunOptions options, Consumer<Message> messages, ProcessScope scope) {
    RunFolder folder = new RunFolder(options.environment);
    try {
      TestRun run = new TestRun(targets, options, messages, scope, folder);
      if (run.discovered().isEmpty()) {
        throw new JlitException("did not discover any tests for provided path(s)");
      }
      return run;
    } catch (RuntimeException e) {
      folder.delete(messages);
      throw e;
    }
  }

  public List<Target> targets() {
    return targets;
  }

  /** What the configs were told, apart from the params of a matrix. */
  public ConfigOptions configOptions() {
    return configOptions;
  }

  public Selection selection() {
    return options.selection;
  }

  /** Whether every test goes on after a RUN line fails. Those of a matrix always do. */
  public boolean keepsGoing() {
    return options.keepGoing;
  }

  /** Every test under the targets, once for each cell, in the order of their names. */
  public List<PlannedTest> discovered() {
    return plan.tests();
  }

  /** Those that the filters let through, in all shards. */
  public List<PlannedTest> matching() {
    return matching;
  }

  /** The shard, counted from 1, of the test at this index of {@link #matching}. */
  public int shardOf(int index) {
    return dealt[index];
  }

  /** Those that {@link #execute(RunListener)} runs, in starting order. */
  public List<PlannedTest> selected() {
    return selected;
  }

  /** How many workers run these tests. */
  public int workersFor(List<PlannedTest> tests) {
    boolean sharesLines = options.parallelRuns;
    for (PlannedTest test : tests) {
      sharesLines |= test.testCase().config().parallelRuns();
    }
    return sharesLines ? options.workers : Math.min(options.workers, tests.size());
  }

  /** Runs the selected tests. Interrupting the calling thread stops them. */
  public RunResult execute(RunListener listener) {
    return execute(selected, listener);
  }

  /**
   * Runs some of the {@link #discovered} tests; the others are EXCLUDED in the result. It may be
   * called again, and from several threads.
   */
  public RunResult execute(List<PlannedTest> tests, RunListener listener) {
    if (!SourceLocks.areShared()) {
      messages.accept(
          Message.warning(
              "cannot open " + SourceLocks.file() + ", so another run may disturb these tests"));
    }
    long startMillis = System.currentTimeMillis();
    WorkQueue queue = new WorkQueue(tests, plan.parallelismGroups());
    Scheduler scheduler = new Scheduler(queue, options, configOptions, folder.fifos(), listener);
    Map<PlannedTest, TestResult> results = run(scheduler, workersFor(tests));
    double seconds = scheduler.elapsedSeconds();
    if (options.recordTimes && !configOptions.noExecute()) {
      TestTimes.record(results, messages);
    }
    return assemble(tests, results, startMillis, seconds, scheduler.stopCause());
  }

  /**
   * Runs all of one test up to its first failure, with some commands replaced, and records nothing.
   */
  public TestResult rehearse(PlannedTest test, Map<String, JavaCommand> standIns) {
    PlannedTest whole = new PlannedTest(test.id(), test.testCase(), test.cell(), 0);
    WorkQueue queue = new WorkQueue(List.of(whole), plan.parallelismGroups());
    Scheduler scheduler =
        new Scheduler(
            queue, options.forRehearsal(standIns), configOptions, folder.fifos(), RunListener.NONE);
    TestResult result = run(scheduler, 1).get(whole);
    return result == null ? test.verdict(ResultCode.SKIPPED, scheduler.stopCause()) : result;
  }

  private Map<PlannedTest, TestResult> run(Scheduler scheduler, int workers) {
    executing.add(scheduler);
    if (isCancelled()) {
      scheduler.stop(cancelCause);
    }
    try {
      return scheduler.run(workers);
    } finally {
      executing.remove(scheduler);
    }
  }

  private RunResult assemble(
      List<PlannedTest> chosen,
      Map<PlannedTest, TestResult> results,
      long startMillis,
      double seconds,
      String stopCause) {
    Set<PlannedTest> wanted = Collections.newSetFromMap(new IdentityHashMap<>());
    wanted.addAll(chosen);
    List<TestResult> all = new ArrayList<>();
    boolean complete = true;
    for (PlannedTest test : plan.tests()) {
      TestResult result = results.get(test);
      if (result == null) {
        result =
            wanted.contains(test)
                ? test.verdict(ResultCode.SKIPPED, "never ran: " + stopCause)
                : test.verdict(ResultCode.EXCLUDED, "not selected");
      }
      complete &= result.code() != ResultCode.SKIPPED;
      all.addAll(result.parts().isEmpty() ? List.of(result) : result.parts());
    }
    String cause = complete ? "" : stopCause.isEmpty() ? "a test was cancelled" : stopCause;
    return new RunResult(all, startMillis, seconds, cause);
  }

  /** Kills the running tests, and starts no more, now or later. Any thread may call this. */
  public void cancel(String cause) {
    cancelCause = cause;
    for (Scheduler scheduler : executing) {
      scheduler.stop(cause);
    }
  }

  public boolean isCancelled() {
    return !cancelCause.isEmpty();
  }

  /** Removes the run's temporary folder. */
  @Override
  public void close() {
    folder.delete(messages);
  }
}
