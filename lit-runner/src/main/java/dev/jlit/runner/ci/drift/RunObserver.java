package dev.jlit.runner.ci.drift;

import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.engine.schedule.TestEvents;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.os.process.TemporaryFolder;
import dev.jlit.runner.result.Printed;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.toolchain.NoiseMask;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.BiConsumer;

/** Listens to a run of tests, and makes a transcript of what each one's commands print. */
final class RunObserver implements TestEvents {
  /** What reading one output may take of the heap, as a multiple of its limit for binaries. */
  private static final int READING_FACTOR = 16;

  private final Session session;
  private final ReadLimits limits;
  private final ObservationStore store;
  private final BiConsumer<Observer.Run, Transcript> sink;
  private final TestNames names;
  private final NoiseMask known;
  private final Semaphore readers;
  private final ProcessScope toolScope;
  private final Map<TestCase, TestObserver> running = new ConcurrentHashMap<>();

  RunObserver(
      Session session,
      ReadLimits limits,
      ObservationStore store,
      BiConsumer<Observer.Run, Transcript> sink) {
    this.session = session;
    this.limits = limits;
    this.store = store;
    this.sink = sink;
    names = new TestNames(session);
    NoiseMask all = NoiseMask.USUAL;
    for (String variable : TemporaryFolder.VARIABLES) {
      String folder = session.options().environment().getOrDefault(variable, "");
      all = all.folder(folder, NoiseMask.TEMPORARY);
    }
    known = all;
    toolScope = session.newCancellableScope();
    long room = Runtime.getRuntime().maxMemory() / READING_FACTOR / limits.binaryBytes();
    readers = new Semaphore((int) Math.max(1, Math.min(room, Integer.MAX_VALUE)));
  }

  @Override
  public boolean wantsOutput() {
    return true;
  }

  @Override
  public boolean wantsCauses() {
    return false;
  }

  @Override
  public void lineStarted(TestCase test, int line) {
    observerOf(test).begin(line);
  }

  @Override
  public void printed(TestCase test, int line, Printed printed) {
    readers.acquireUninterruptibly();
    try {
      observerOf(test).observe(line, printed);
    } finally {
      readers.release();
    }
  }

  @Override
  public void finished(TestCase test, TestResult result) {
    TestObserver observer = observerOf(test);
    running.remove(test);
    if (test.config().script() != null && !session.isCancelled()) {
      Observer.Run run = names.runOf(test);
      sink.accept(run, observer.finish(run.test(), result));
    }
  }

  private TestObserver observerOf(TestCase test) {
    return running.computeIfAbsent(
        test, fresh -> new TestObserver(fresh, known, limits, store, toolScope));
  }
}
