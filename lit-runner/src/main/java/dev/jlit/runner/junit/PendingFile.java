package dev.jlit.runner.junit;

import dev.jlit.runner.engine.schedule.Scheduler;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.TestResult;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** What is known so far of one file of a {@link JupiterRun}. */
final class PendingFile {
  /** Stands for the whole file where a line's number is expected. */
  static final int WHOLE_FILE = 0;

  private final TestFile file;
  private final Outcomes outcomes;
  private final Map<Integer, Outcome> known = new HashMap<>();
  private boolean failureTold;

  // Guarded by the run.
  boolean submitted;
  boolean asked;

  PendingFile(TestFile file, Outcomes outcomes) {
    this.outcomes = outcomes;
    this.file = file;
  }

  void submitTo(Scheduler target) {
    if (!submitted) {
      submitted = true;
      // A test that never starts has a result, but no events.
      var unused = target.submit(file.test()).thenAccept(this::finished);
    }
  }

  synchronized void lineFinished(RunLineResult line) {
    if (Outcomes.passesAtOnce(file, line)) {
      known.put(line.line(), new Outcome.Passed());
      notifyAll();
    }
  }

  synchronized void finished(TestResult result) {
    if (known.containsKey(WHOLE_FILE)) {
      return;
    }
    Outcome whole;
    try {
      whole = outcomes.ofFile(file, result);
      known.putAll(outcomes.ofLines(file, result, whole, known.keySet()));
    } catch (RuntimeException e) { // Or else Jupiter would wait for ever.
      whole = new Outcome.Failed(e);
    }
    known.put(WHOLE_FILE, whole);
    notifyAll();
  }

  Outcome await(int line, Scheduler running) {
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return await(line);
        } catch (InterruptedException e) {
          interrupted = true;
          running.stop("interrupted");
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private synchronized Outcome await(int line) throws InterruptedException {
    while (!known.containsKey(line) && !known.containsKey(WHOLE_FILE)) {
      wait();
    }
    Outcome outcome = Objects.requireNonNull(known.getOrDefault(line, known.get(WHOLE_FILE)));
    // A line that is selected alone must not just be skipped when one before it fails.
    if (outcome instanceof Outcome.Skipped
        && !failureTold
        && known.get(WHOLE_FILE) instanceof Outcome.Failed whole) {
      outcome = whole;
    }
    failureTold |= outcome instanceof Outcome.Failed;
    return outcome;
  }
}
