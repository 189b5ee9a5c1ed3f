package dev.jlit.runner.run;

import dev.jlit.runner.config.ConfigOptions;
import dev.jlit.runner.process.Fifos;
import dev.jlit.runner.process.ProcessScope;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.result.Timing;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs tests on a pool of workers, and stops them all when a limit is reached or on request. */
final class Scheduler {
  private final RunOptions options;
  private final RunListener listener;
  private final WorkQueue queue;
  private final Fifos fifos;
  private final Deadline.Clock clock = new Deadline.Clock();
  private final StaleOutputs staleOutputs = new StaleOutputs();
  private final TestExecutor executor;
  private final long start = System.nanoTime();

  /** Also keeps listener calls apart. Stopping never takes it, so a slow listener delays none. */
  private final IdentityHashMap<PlannedTest, TestResult> results = new IdentityHashMap<>();

  private int failures;

  private final Set<ProcessScope> active = new HashSet<>();
  private String stopCause = "";
  private @Nullable Throwable listenerFault;

  Scheduler(
      WorkQueue queue,
      RunOptions options,
      ConfigOptions configOptions,
      Fifos fifos,
      RunListener listener) {
    this.fifos = fifos;
    this.queue = queue;
    this.options = options;
    this.listener = listener;
    this.executor = new TestExecutor(options, configOptions, queue, clock, staleOutputs);
  }

  /** The result of each test that started. An interrupt stops the run, and stays set. */
  Map<PlannedTest, TestResult> run(int workerCount) {
    String overtime = "reached the limit of " + options.maxSeconds + " seconds for the run";
    try (clock) {
      clock.after(options.maxSeconds, () -> stop(overtime));
      List<Thread> workers = new ArrayList<>();
      for (int i = 1; i <= workerCount; i++) {
        int number = i;
        Thread worker = new Thread(() -> work(number), "jlit-worker-" + number);
        worker.start();
        workers.add(worker);
      }
      awaitAll(workers);
    }
    if (listenerFault != null) {
      throw new IllegalStateException("the run broke off", listenerFault);
    }
    return results;
  }

  private void awaitAll(List<Thread> workers) {
    boolean interrupted = false;
    for (Thread worker : workers) {
      while (worker.isAlive()) {
        try {
          worker.join();
        } catch (InterruptedException e) {
          interrupted = true;
          stop("interrupted");
        }
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Starts no more tests and kills those that run. The first cause given is kept. */
  void stop(String cause) {
    List<ProcessScope> scopes;
    synchronized (this) {
      stopCause = stopCause.isEmpty() ? cause : stopCause;
      scopes = List.copyOf(active);
    }
    queue.close();
    for (ProcessScope scope : scopes) {
      scope.cancel();
    }
  }

  synchronized String stopCause() {
    return stopCause;
  }

  double elapsedSeconds() {
    return (System.nanoTime() - start) / 1e9;
  }

  private void work(int worker) {
    try {
      for (WorkQueue.Work work = queue.take(); work != null; work = queue.take()) {
        if (work instanceof WorkQueue.Claim claim) {
          runClaimed(claim, worker);
        } else if (work instanceof WorkQueue.Help help) {
          help.lines().work();
        }
        // Cancelling a test interrupts the workers in it, which must not reach the next one.
        Thread.interrupted();
      }
    } catch (InterruptedException e) {
      stop("interrupted");
    } catch (RuntimeException | Error e) {
      listenerFault = e;
      stop(e.toString());
    }
  }

  private void runClaimed(WorkQueue.Claim claim, int worker) {
    PlannedTest test = claim.test();
    ProcessScope scope = new ProcessScope(fifos);
    try {
      if (!register(scope)) {
        return;
      }
      if (claim.waited()) {
        staleOutputs.forgetListings();
      }
      synchronized (results) {
        listener.started(test);
      }
      double began = elapsedSeconds();
      TestResult result = executor.execute(test, scope);
      // From here on, stopping the run leaves alone any daemon that the test started.
      unregister(scope);
      Thread.interrupted();
      record(test, result.withTiming(new Timing(began, elapsedSeconds() - began, worker)));
    } finally {
      unregister(scope);
      queue.finished(claim);
    }
  }

  private synchronized boolean register(ProcessScope scope) {
    return stopCause.isEmpty() && active.add(scope);
  }

  private synchronized void unregister(ProcessScope scope) {
    active.remove(scope);
  }

  private void record(PlannedTest test, TestResult result) {
    ResultCode code = result.code();
    boolean limitReached;
    synchronized (results) {
      boolean worthKeeping =
          options.keepPassingOutput || (code != ResultCode.PASS && code != ResultCode.XFAIL);
      results.put(test, worthKeeping ? result : result.withoutCommands());
      listener.finished(test, result);
      limitReached = code.isFailure() && ++failures == options.maxFailures;
    }
    if (limitReached) {
      stop("reached maximum number of test failures");
    }
  }
}
