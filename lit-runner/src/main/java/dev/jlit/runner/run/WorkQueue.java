package dev.jlit.runner.run;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Hands tests to workers in order, passing over those that must wait for their source's lock or for
 * room in their parallelism group. Workers without a test are given other tests' RUN lines.
 */
final class WorkQueue {
  /** Another process cannot wake us when it frees a lock. */
  private static final int POLL_MILLIS = 20;

  /** Something for a worker to do. */
  sealed interface Work {}

  /** A test, which the worker must hand to {@link #finished}. */
  record Claim(PlannedTest test, SourceLocks.Lock lock, boolean waited) implements Work {}

  /** A share in the RUN lines of a test that another worker owns. */
  record Help(SharedLines lines) implements Work {}

  private final Deque<PlannedTest> waiting;
  private final Map<String, Integer> roomInGroup;
  private final List<SharedLines> offers = new ArrayList<>();
  private final List<PlannedTest> foundLocked = new ArrayList<>();
  private int running;

  WorkQueue(List<PlannedTest> tests, Map<String, Integer> groupLimits) {
    waiting = new ArrayDeque<>(tests);
    roomInGroup = new HashMap<>(groupLimits);
  }

  /** Blocks until there is work; null once there will be no more. */
  synchronized @Nullable Work take() throws InterruptedException {
    while (!waiting.isEmpty() || running > 0) {
      Claim claim = claimFirstReady();
      if (claim != null) {
        return claim;
      }
      for (SharedLines offer : offers) {
        if (offer.hasUnclaimed()) {
          return new Help(offer);
        }
      }
      wait(waiting.isEmpty() ? 0 : POLL_MILLIS);
    }
    return null;
  }

  private @Nullable Claim claimFirstReady() {
    for (Iterator<PlannedTest> tests = waiting.iterator(); tests.hasNext(); ) {
      PlannedTest test = tests.next();
      String group = test.testCase().parallelismGroup();
      if (group != null && roomInGroup.getOrDefault(group, 1) <= 0) {
        continue;
      }
      SourceLocks.Lock lock = SourceLocks.tryLock(test.testCase().source());
      boolean waited = foundLocked.remove(test);
      if (lock == null) {
        foundLocked.add(test);
        continue;
      }
      tests.remove();
      changeRoom(test, -1);
      running++;
      return new Claim(test, lock, waited);
    }
    return null;
  }

  synchronized void finished(Claim claim) {
    running--;
    changeRoom(claim.test(), 1);
    notifyAll();
    claim.lock().release();
  }

  private void changeRoom(PlannedTest test, int change) {
    String group = test.testCase().parallelismGroup();
    if (group != null) {
      roomInGroup.computeIfPresent(group, (name, room) -> room + change);
    }
  }

  synchronized void offer(SharedLines lines) {
    offers.add(lines);
    notifyAll();
  }

  synchronized void withdraw(SharedLines lines) {
    offers.remove(lines);
  }

  /** Starts no more tests. */
  synchronized void close() {
    waiting.clear();
    notifyAll();
  }
}
