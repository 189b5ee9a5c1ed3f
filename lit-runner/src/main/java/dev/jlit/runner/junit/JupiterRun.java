package dev.jlit.runner.junit;

import dev.jlit.runner.engine.schedule.Scheduler;
import dev.jlit.runner.engine.schedule.TestEvents;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.workflow.Workflow;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.opentest4j.TestAbortedException;

/**
 * The lit tests of one Jupiter method. Jupiter asks for them one at a time, so the first question
 * starts them all on jlit's workers, and each test only waits for its outcome.
 */
final class JupiterRun implements TestEvents {
  private final JUnitRun open;
  private final Workflow.Execution execution;
  private final List<Folder> suites;
  private final boolean mayRunAhead;
  private final Map<TestCase, PendingFile> files = new LinkedHashMap<>();

  private @Nullable Scheduler scheduler;
  private int leavesLeft;
  private final Set<Thread> askers = new HashSet<>();
  private boolean listed;
  private boolean ended;
  private volatile boolean anyFailed;

  /** Without {@code mayRunAhead}, a file starts only when Jupiter comes to it. */
  JupiterRun(
      List<Path> paths,
      RunOptions options,
      Leaves leaves,
      boolean mayRunAhead,
      LauncherContext context) {
    JUnitSettings settings = context.settings;

    MethodSource method = context.method;
    this.mayRunAhead = mayRunAhead && !context.partial;
    settings.applyTo(options);
    String name = context.nameOfNextRun();
    if (method == null && options.reporting().hasBaseline()) {
      throw new JlitException(
          "a baseline keeps each method's entries apart, but JUnit does not say whose tests these"
              + " are; call LitTests.of in a @TestFactory method, on its own thread");
    }
    boolean isMaven = JUnitClient.current() == JUnitClient.MAVEN;
    open = new JUnitRun(name, name, paths, options, settings, BuildLog::say);
    try {
      open.tell(context.use);
      open.validate();
      execution = open.workflow().newExecution(open.workflow().selected());
      // Surefire 3.5 takes two tests of one name for one flaky test, and passes it.
      String suffix =
          isMaven && method != null
              ? name.substring(
                  name.lastIndexOf('.', name.lastIndexOf("." + method.getMethodName()) - 1) + 1)
              : "";
      suites = Folder.suitesOf(open.workflow().session(), leaves, suffix);
    } catch (RuntimeException e) {
      open.close();
      throw e;
    }
    BuildProject build = BuildProject.in(settings.folder());
    Outcomes outcomes =
        new Outcomes(
            file ->
                build == null || method == null
                    ? Optional.empty()
                    : Optional.of(
                        build.rerun(
                            method.getClassName(),
                            method.getMethodName(),
                            file.test().id(),
                            settings)),
            open::changeOf);
    files().forEach(file -> files.put(file.test(), new PendingFile(file, outcomes)));
    leavesLeft = files().mapToInt(file -> Math.max(1, file.runLines().size())).sum();
    if (files.isEmpty()) {
      open.close();
      throw new TestAbortedException("none of these lit tests is selected");
    }
    context.atEnd(this::end);
  }

  boolean hasFailure() {
    return anyFailed;
  }

  List<Folder> suites() {
    return suites;
  }

  Stream<TestFile> files() {
    return suites.stream().flatMap(Folder::files);
  }

  /**
   * The nodes, after the last of which the run ends. A fault of the whole run then fails the
   * method. If Jupiter has listed the nodes before it runs them, that fault fails the last test
   * instead.
   */
  <T> Stream<T> endingAfter(Stream<T> nodes) {
    return Stream.concat(nodes, Stream.of(this).flatMap(run -> afterLastNode()));
  }

  private <T> Stream<T> afterLastNode() {
    boolean allHaveRun;
    synchronized (this) {
      listed = true;
      allHaveRun = leavesLeft == 0 || askers.equals(Set.of(Thread.currentThread()));
    }
    if (allHaveRun) {
      end();
    }
    return Stream.empty();
  }

  /** Waits for a file or one of its lines, and throws unless that passed. */
  void report(TestFile file, int line) throws Throwable {
    PendingFile followed = Objects.requireNonNull(files.get(file.test()));
    Outcome outcome = followed.await(line, start(followed));
    if (outcome instanceof Outcome.Failed) {
      anyFailed = true;
    }
    boolean last;
    synchronized (this) {
      last = --leavesLeft == 0 && listed;
    }
    try {
      if (last) {
        end();
      }
    } catch (RuntimeException e) {
      if (!(outcome instanceof Outcome.Failed failed)) {
        throw e;
      }
      failed.cause().addSuppressed(e);
    }
    if (outcome instanceof Outcome.Failed failed) {
      throw failed.cause();
    }
    if (outcome instanceof Outcome.Skipped skipped) {
      throw new TestAbortedException(skipped.reason());
    }
  }

  private synchronized Scheduler start(PendingFile wanted) {
    askers.add(Thread.currentThread());
    if (scheduler == null) {
      scheduler = open.workflow().session().newScheduler(execution.after(this));
    }
    // Whoever passes over the first file has a selection that jlit was not told of.
    if (mayRunAhead && !wanted.submitted && wanted == files.values().iterator().next()) {
      for (PendingFile file : files.values()) {
        file.submitTo(scheduler);
      }
    }
    wanted.submitTo(scheduler);
    wanted.asked = true;
    return scheduler;
  }

  private void end() {
    Scheduler started;
    boolean ranUnasked;
    synchronized (this) {
      if (ended) {
        return;
      }
      ended = true;
      started = scheduler;
      ranUnasked = files.values().stream().anyMatch(file -> file.submitted && !file.asked);
    }
    try (open) {
      if (started != null) {
        if (ranUnasked) {
          started.stop("JUnit left it out");
        }
        started.close();
        open.requireNoUntoldFault(execution.conclude(open.workflow().session().conclude(started)));
      }
    }
  }

  @Override
  public void lineFinished(TestCase test, RunLineResult line) {
    Objects.requireNonNull(files.get(test)).lineFinished(line);
  }

  @Override
  public void finished(TestCase test, TestResult result) {
    Objects.requireNonNull(files.get(test)).finished(result);
  }
}
