package dev.jlit.runner.engine.schedule;

import dev.jlit.runner.engine.explain.Diagnoser;
import dev.jlit.runner.os.process.Deadline;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.result.Timing;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.Exhaustion;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Runs the tests that it is given on a pool of workers, and stops them all when a limit is reached
 * or on request. Thread-safe.
 */
public final class Scheduler implements AutoCloseable {

  private final Session session;
  private final RunOptions options;
  private final TestEvents events;
  private final WorkQueue queue;
  private final WorkerPool pool;
  private final RunningTest.Workplace place;
  private final ResultKeeper keeper;
  private final Deadline.Clock clock = new Deadline.Clock();
  private final StaleOutputs staleOutputs = new StaleOutputs();
  private final long startMillis = System.currentTimeMillis();
  private final long start = System.nanoTime();

  /** Keeps events apart. Stopping never takes it, so a slow listener delays no stop. */
  private final Object telling = new Object();

  private int failures;

  private final List<Submission> submissions = new ArrayList<>();

  private final Set<ProcessScope> active = new HashSet<>();

  private @Nullable String stopCause;
  private volatile @Nullable Throwable fault;

  Scheduler(Session session, RunOptions options, int workers, TestEvents events) {
    this.session = session;
    this.options = options;
    this.events = events;
    keeper = new ResultKeeper(options.keepPassingOutput(), session.temporaryFolder());
    queue = new WorkQueue(workers, session.resources(), session.messages());
    pool = new WorkerPool(workers, queue, this::work, this::breakOff);
    place =
        new RunningTest.Workplace(
            options, session.devices(), queue, pool, clock, staleOutputs, events, telling);
    if (options.maxSeconds() > 0) {
      String overtime = "reached the limit of " + options.maxSeconds() + " seconds for the run";
      clock.after(options.maxSeconds(), () -> stop(overtime));
    }
  }

  /** Has the test run after those given before. If the run stops first, its result is SKIPPED. */
  public CompletableFuture<TestResult> submit(TestCase test) {
    return enqueue(test).result;
  }

  /**
   * The same for callers that take the results from the events, or from {@link Session#conclude}.
   */
  public void submitAll(Collection<TestCase> tests) {
    for (TestCase test : tests) {
      enqueue(test);
    }
  }

  private synchronized Submission enqueue(TestCase test) {
    Submission submission = new Submission(test, submissions.size());
    submissions.add(submission);
    if (stopCause == null) {
      queue.add(submission);
      pool.addWorker();
    } else {
      skip(submission, stopCause);
    }
    return submission;
  }

  /** Starts no more tests and kills those that run. The first cause given is kept. */
  public void stop(String cause) {
    String first;
    List<ProcessScope> scopes;
    synchronized (this) {
      stopCause = stopCause == null ? cause : stopCause;
      first = stopCause;
      scopes = List.copyOf(active);
    }
    // From here on without our lock, which whoever waits for these results may hold.
    try {
      for (Submission left : queue.drain()) {
        skip(left, first);
      }
    } finally {
      for (ProcessScope scope : scopes) {
        scope.cancel();
      }
    }
  }

  /** Waits for every test. An interrupt stops them, and stays set. */
  @Override
  public void close() {
    queue.end();
    boolean interrupted = false;
    for (Thread worker = pool.liveWorker(); worker != null; worker = pool.liveWorker()) {
      try {
        worker.join();
      } catch (InterruptedException e) {
        interrupted = true;
        stop("interrupted");
      }
    }
    clock.close();
    session.forget(this);
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    if (fault != null) {
      throw rethrown(fault);
    }
  }

  /** After closing, the result of each test that was submitted. */
  synchronized Map<TestCase, TestResult> results() {
    Map<TestCase, TestResult> results = new HashMap<>();
    for (Submission submission : submissions) {
      results.put(submission.test, submission.result.join());
    }
    return results;
  }

  /** Why a test that was submitted may have no verdict. */
  synchronized String stopCause() {
    return stopCause == null ? "a test was cancelled" : stopCause;
  }

  long startMillis() {
    return startMillis;
  }

  double elapsedSeconds() {
    return (System.nanoTime() - start) / 1e9;
  }

  private static void skip(Submission submission, String cause) {
    submission.result.complete(submission.test.verdict(ResultCode.SKIPPED, "never ran: " + cause));
  }

  private void work(int worker) {
    try {
      for (WorkQueue.Work work = queue.take(); work != null; work = queue.take()) {
        if (work instanceof WorkQueue.Claim claim) {
          runClaimed(claim, worker);
        } else if (work instanceof WorkQueue.Help help) {
          help.work().work();
        }
        queue.leavePlace();
        // Cancelling a test interrupts the workers in it, which must not reach the next one.
        Thread.interrupted();
      }
    } catch (InterruptedException e) {
      stop("interrupted");
    } catch (RuntimeException | Error e) {
      breakOff(e);
    }
  }

  /** The first fault is kept, since it may cause others. */
  private void breakOff(Throwable error) {
    synchronized (this) {
      fault = fault == null ? error : fault;
    }
    try {
      stop("the run broke off");
    } catch (LinkageError followUp) {
      // With no descriptor left no class loads. Closing reports the fault.
    }
  }

  private static RuntimeException rethrown(Throwable fault) {
    Throwable cause = Objects.requireNonNullElse(Exhaustion.in(fault), fault);
    if (cause instanceof OutOfMemoryError || cause instanceof NoClassDefFoundError) {
      throw (Error) cause;
    }
    return cause instanceof JlitException known
        ? known
        : new IllegalStateException("the run broke off", cause);
  }

  private void runClaimed(WorkQueue.Claim claim, int worker) {
    Submission submission = claim.submission();
    TestCase test = submission.test;
    ProcessScope scope = session.newScope(test, options);
    try {
      if (!register(scope)) {
        return;
      }
      if (submission.waited) {
        staleOutputs.forgetListings();
      }
      synchronized (telling) {
        events.started(test);
      }
      double began = elapsedSeconds();
      RunningTest running = new RunningTest(place, test, scope);
      TestResult result = running.execute();
      // From here on, stopping the run leaves alone any daemon that the test started.
      unregister(scope);
      Thread.interrupted();
      result =
          result.withTiming(
              new Timing(began, elapsedSeconds() - began, worker, running.deviceUses()));
      record(submission, diagnosed(result, test));
    } finally {
      session.testEnded();
      unregister(scope);
      queue.finished(claim);
      if (!submission.result.isDone()) {
        skip(submission, stopCause());
      }
    }
  }

  /** A fault in explaining one test costs that test its verdict, and the run nothing. */
  private TestResult diagnosed(TestResult result, TestCase test) {
    try {
      return Diagnoser.diagnose(result, test, options);
    } catch (RuntimeException | StackOverflowError e) {
      Exhaustion.check(e);
      TestResult unexplained =
          test.fault(0, "jlit failed to explain this: " + e + "\n" + result.log());
      return Diagnoser.diagnose(unexplained.withTiming(result.timing()), test, options);
    }
  }

  private synchronized boolean register(ProcessScope scope) {
    return stopCause == null && active.add(scope);
  }

  private synchronized void unregister(ProcessScope scope) {
    active.remove(scope);
  }

  private void record(Submission submission, TestResult result) {
    ResultCode code = result.code();
    boolean limitReached;
    synchronized (telling) {
      if (fault != null) {
        return; // What broke the run may have spoilt this verdict.
      }
      events.finished(submission.test, result);
      limitReached = code.isFailure() && ++failures == options.maxFailures();
    }
    if (limitReached) {
      stop("reached maximum number of test failures");
    }
    submission.result.complete(keeper.keep(result));
  }
}
