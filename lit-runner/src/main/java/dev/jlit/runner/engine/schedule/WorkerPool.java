package dev.jlit.runner.engine.schedule;

import dev.jlit.runner.os.process.OpenFileLimit;
import dev.jlit.runner.util.Daemons;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** The worker threads of a scheduler, which are started as they are needed. Thread-safe. */
final class WorkerPool {
  /** Each test that waits for a device keeps a thread. Past so many, it keeps its place too. */
  private static final int MAX_SPARE_WORKERS = 128;

  private final int size;
  private final WorkQueue queue;
  private final IntConsumer work;
  private final Consumer<Throwable> faults;
  private final List<Thread> workers = new ArrayList<>();
  private int waitingForDevices;

  /**
   * A pool that has no worker yet.
   *
   * @param work what each does, given its number from 1
   * @param faults hears that no thread can be had
   */
  WorkerPool(int size, WorkQueue queue, IntConsumer work, Consumer<Throwable> faults) {
    this.size = size;
    this.queue = queue;
    this.work = work;
    this.faults = faults;
  }

  /** Returns whether there was room for one more. */
  boolean addWorker() {
    try {
      return startWorker();
    } catch (OutOfMemoryError noThread) {
      faults.accept(noThread); // Without our lock, since the listener takes its own.
      return false;
    }
  }

  void fill() {
    boolean hasRoom = true;
    while (hasRoom) {
      hasRoom = addWorker();
    }
  }

  /** A test that begins to wait for a device makes room for another worker. */
  void countWaiting(int change) {
    synchronized (this) {
      waitingForDevices += change;
    }
    if (change > 0 && queue.hasUnstarted() && addWorker()) {
      OpenFileLimit.makeRoomFor(headcount());
    }
  }

  synchronized @Nullable Thread liveWorker() {
    for (Thread worker : workers) {
      if (worker.isAlive()) {
        return worker;
      }
    }
    return null;
  }

  private synchronized int headcount() {
    return workers.size();
  }

  private synchronized boolean startWorker() {
    if (workers.size() >= size + Math.min(waitingForDevices, MAX_SPARE_WORKERS)) {
      return false;
    }
    int number = workers.size() + 1;
    Thread worker = Daemons.start("jlit-worker-" + number, () -> work.accept(number));
    workers.add(worker);
    return true;
  }
}
