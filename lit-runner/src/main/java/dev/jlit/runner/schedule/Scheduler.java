package dev.jlit.runner.schedule;

import dev.jlit.runner.config.Config;
import dev.jlit.runner.config.TestCase;
import dev.jlit.runner.config.TestContext;
import dev.jlit.runner.device.Device;
import dev.jlit.runner.explain.Diagnoser;
import dev.jlit.runner.process.Deadline;
import dev.jlit.runner.process.OpenFileLimit;
import dev.jlit.runner.process.ProcessScope;
import dev.jlit.runner.result.DeviceUse;
import dev.jlit.runner.result.LineEvents;
import dev.jlit.runner.result.Printed;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.result.Timing;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.run.Selection;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.Exhaustion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Runs the tests that it is given on a pool of workers, and stops them all when a limit is reached
 * or on request. Thread-safe.
 */
public final class Scheduler implements AutoCloseable {
  /** Each test that waits for a device keeps a thread. Past so many, it keeps its place too. */
  private static final int MAX_SPARE_WORKERS = 128;

  private final Session session;
  private final RunOptions options;
  private final TestEvents events;
  private final WorkQueue queue;
  private final ResultKeeper keeper;
  private final Deadline.Clock clock = new Deadline.Clock();
  private final StaleOutputs staleOutputs = new StaleOutputs();
  private final long startMillis = System.currentTimeMillis();
  private final long start = System.nanoTime();

  /** Keeps events apart. Stopping never takes it, so a slow listener delays no stop. */
  private final Object telling = new Object();

  private int failures;

  private final List<Submission> submissions = new ArrayList<>();
  private final List<Thread> workers = new ArrayList<>();
  private final Set<ProcessScope> active = new HashSet<>();
  private int waitingForDevices;
  private String stopCause = "";
  private volatile @Nullable Throwable fault;

  Scheduler(Session session, RunOptions options, TestEvents events) {
    this.session = session;
    this.options = options;
    this.events = events;
    keeper = new ResultKeeper(options.keepPassingOutput(), session.temporaryFolder());
    queue = new WorkQueue(options.workers(), session.resources(), session.messages());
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
    if (stopCause.isEmpty()) {
      queue.add(submission);
      addWorker();
    } else {
      skip(submission, stopCause);
    }
    return submission;
  }

  /** Starts no more tests and kills those that run. The first cause given is kept. */
  public void stop(String cause) {
    List<ProcessScope> scopes;
    synchronized (this) {
      stopCause = stopCause.isEmpty() ? cause : stopCause;
      scopes = List.copyOf(active);
    }
    for (Submission left : queue.drain()) {
      skip(left, stopCause());
    }
    for (ProcessScope scope : scopes) {
      scope.cancel();
    }
  }

  /** Waits for every test. An interrupt stops them, and stays set. */
  @Override
  public void close() {
    queue.end();
    boolean interrupted = false;
    for (Thread worker = liveWorker(); worker != null; worker = liveWorker()) {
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
    if (fault instanceof OutOfMemoryError heap) {
      throw heap;
    }
    if (fault != null) {
      throw fault instanceof JlitException known
          ? known
          : new IllegalStateException("the run broke off", fault);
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

  synchronized String stopCause() {
    return stopCause;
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

  private synchronized @Nullable Thread liveWorker() {
    for (Thread worker : workers) {
      if (worker.isAlive()) {
        return worker;
      }
    }
    return null;
  }

  /** Returns whether the pool had room for one. */
  private synchronized boolean addWorker() {
    if (workers.size() >= options.workers() + Math.min(waitingForDevices, MAX_SPARE_WORKERS)) {
      return false;
    }
    int number = workers.size() + 1;
    Thread worker = new Thread(() -> work(number), "jlit-worker-" + number);
    worker.setDaemon(true);
    try {
      worker.start();
    } catch (OutOfMemoryError noThread) {
      breakOff(noThread);
      return false;
    }
    workers.add(worker);
    return true;
  }

  private synchronized void countWaiting(int change) {
    waitingForDevices += change;
    if (change > 0 && queue.hasUnstarted() && addWorker()) {
      OpenFileLimit.makeRoomFor(workers.size());
    }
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
    Throwable cause = Objects.requireNonNullElse(Exhaustion.in(error), error);
    synchronized (this) {
      fault = fault == null ? cause : fault;
    }
    stop(cause instanceof JlitException ? String.valueOf(cause.getMessage()) : cause.toString());
  }

  private void runClaimed(WorkQueue.Claim claim, int worker) {
    Submission submission = claim.submission();
    TestCase test = submission.test;
    ProcessScope scope = session.newScope(test);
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
      Attendance attendance = new Attendance(test, scope, began);
      TestResult result = attendance.execute();
      // From here on, stopping the run leaves alone any daemon that the test started.
      unregister(scope);
      Thread.interrupted();
      result =
          result.withTiming(
              new Timing(began, elapsedSeconds() - began, worker, attendance.deviceUses()));
      record(submission, diagnosed(result, test));
    } finally {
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
    return stopCause.isEmpty() && active.add(scope);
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

  /** Serves one test while it runs. A fault in the test never stops the run. */
  private final class Attendance implements TestContext, LineEvents, TestLoans.Borrower {
    private final TestCase test;
    private final ProcessScope scope;
    private final double began;
    private volatile @Nullable Deadline deadline;
    private @Nullable TestLoans loans;

    Attendance(TestCase test, ProcessScope scope, double began) {
      this.began = began;
      this.test = test;
      this.scope = scope;
    }

    TestResult execute() {
      Config config = test.config();
      if (config.unsupported() != null) {
        return test.verdict(ResultCode.UNSUPPORTED, config.unsupported());
      }
      if (options.selection().declaresUnsupported(test.id())) {
        return test.verdict(ResultCode.UNSUPPORTED, Selection.DECLARED_UNSUPPORTED);
      }
      try {
        return config.format().execute(test, this);
      } catch (InterruptedException e) {
        scope.cancel();
        return test.verdict(ResultCode.SKIPPED, "interrupted");
      } catch (RuntimeException | VirtualMachineError e) {
        scope.cancel();
        Exhaustion.check(e);
        return test.fault(0, "jlit failed: " + e);
      }
    }

    @Override
    public RunOptions options() {
      return options;
    }

    @Override
    public ProcessScope scope() {
      return scope;
    }

    @Override
    public Deadline startClock() {
      Deadline started = clock.after(test.config().timeoutSeconds(), scope::cancel);
      deadline = started;
      return started;
    }

    @Override
    public void offerDevices(List<Device> suitable) {
      if (loans != null) {
        return; // A format may run several scripts.
      }
      Integer shares = options.commandsPerGpu();
      shares = shares != null ? shares : test.config().gpus().commandsPerGpu();
      loans = new TestLoans(session.devices(), test, suitable, shares == null ? 1 : shares, this);
      scope.lendDevicesThrough(loans);
    }

    List<DeviceUse> deviceUses() {
      return loans == null ? List.of() : loans.uses();
    }

    @Override
    public void stepAside() {
      Optional.ofNullable(deadline).ifPresent(Deadline::pause);
      queue.leavePlace();
      countWaiting(1);
    }

    @Override
    public boolean mayResume(int extra) {
      return queue.hasRoom(extra);
    }

    @Override
    public void resume() {
      countWaiting(-1);
      queue.retakePlace();
      Optional.ofNullable(deadline).ifPresent(Deadline::resume);
    }

    @Override
    public boolean isCancelled() {
      return scope.isCancelled();
    }

    @Override
    public double age() {
      return elapsedSeconds() - began;
    }

    @Override
    public void clearOutputs() throws IOException {
      staleOutputs.clear(test.paths());
    }

    @Override
    public void share(SharedWork work) {
      queue.offer(work);
      try {
        boolean hasRoom = true;
        while (hasRoom) {
          hasRoom = addWorker();
        }
        work.work();
      } finally {
        queue.withdraw(work);
      }
    }

    @Override
    public LineEvents lineEvents() {
      return this;
    }

    @Override
    public void started(int line) {
      synchronized (telling) {
        events.lineStarted(test, line);
      }
    }

    @Override
    public boolean wantsOutput() {
      return events.wantsOutput();
    }

    @Override
    public void printed(int line, Printed printed) {
      events.printed(test, line, printed);
    }

    @Override
    public void finished(RunLineResult line) {
      synchronized (telling) {
        events.lineFinished(test, line);
      }
    }
  }
}
