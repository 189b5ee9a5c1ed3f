package dev.jlit.runner.engine.schedule;

import dev.jlit.runner.suite.config.TestContext;
import dev.jlit.runner.support.Message;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Hands tests to workers in order, passing over those that must wait for a resource. Workers
 * without a test are given parts of other tests.
 */
final class WorkQueue {
  /** Another run cannot wake us when it frees a resource. */
  static final int POLL_MILLIS = 20;

  /** Something for a worker to do. */
  sealed interface Work {}

  /** A test with its leases, which the worker must hand to {@link #finished}. */
  record Claim(Submission submission, String fileName, Lease file, Lease group) implements Work {}

  /** A share in a test that another worker owns. */
  record Help(TestContext.SharedWork work) implements Work {}

  private final Resources resources;
  private final Consumer<Message> messages;

  /** One queue for each group, so that a full group is passed over in one step. */
  private final Map<String, Deque<Submission>> groups = new LinkedHashMap<>();

  private final List<Submission> foundLocked = new ArrayList<>();
  private final Set<String> runningFiles = new HashSet<>();
  private final List<TestContext.SharedWork> offers = new ArrayList<>();
  private final int places;

  /** The workers that have work, without those that wait for a device. */
  private int busy;

  private int waiting;
  private boolean ended;
  private boolean saidWaiting;

  /** No work is handed out while {@code places} workers are busy. */
  WorkQueue(int places, Resources resources, Consumer<Message> messages) {
    this.places = places;
    this.resources = resources;
    this.messages = messages;
  }

  synchronized void add(Submission submission) {
    Deque<Submission> group = groups.get(submission.group());
    if (group == null) {
      group = new ArrayDeque<>();
      groups.put(submission.group(), group);
    }
    group.add(submission);
    waiting++;
    notifyAll();
  }

  /** Blocks until there is work; null once there will be no more. */
  synchronized @Nullable Work take() throws InterruptedException {
    while (!ended || waiting > 0 || !runningFiles.isEmpty()) {
      Work work = busy < places ? find() : null;
      if (work != null) {
        busy++;
        return work;
      }
      wait(waiting == 0 || busy >= places ? 0 : POLL_MILLIS);
    }
    return null;
  }

  private @Nullable Work find() {
    Claim claim = claimFirstReady();
    if (claim != null) {
      return claim;
    }
    for (TestContext.SharedWork offer : offers) {
      if (offer.hasUnclaimed()) {
        return new Help(offer);
      }
    }
    return null;
  }

  /** Frees the place of a worker that has done its work, or waits for a device. */
  synchronized void leavePlace() {
    busy--;
    notifyAll();
  }

  /** Whether fewer than so many workers are busy beyond the number of places. */
  synchronized boolean hasRoom(int extra) {
    return busy < places + extra;
  }

  /** Counts a worker as busy again after its wait, even if others have all the places. */
  synchronized void retakePlace() {
    busy++;
  }

  synchronized boolean hasUnstarted() {
    return waiting > 0;
  }

  private @Nullable Claim claimFirstReady() {
    for (int i = 0; i < foundLocked.size(); i++) {
      Claim claim = tryClaim(foundLocked.get(i));
      if (claim != null) {
        foundLocked.remove(i);
        return claim;
      }
    }
    for (Submission next = pollEarliest(); next != null; next = pollEarliest()) {
      Claim claim = tryClaim(next);
      if (claim != null) {
        return claim;
      }
      foundLocked.add(next);
    }
    return null;
  }

  private @Nullable Submission pollEarliest() {
    Deque<Submission> earliest = null;
    for (Map.Entry<String, Deque<Submission>> entry : groups.entrySet()) {
      Deque<Submission> group = entry.getValue();
      if (!group.isEmpty()
          && resources.isFree(entry.getKey())
          && (earliest == null || group.getFirst().number < earliest.getFirst().number)) {
        earliest = group;
      }
    }
    return earliest == null ? null : earliest.poll();
  }

  private @Nullable Claim tryClaim(Submission submission) {
    Lease group = resources.tryLease(submission.group());
    if (group == null) {
      return null;
    }
    // The variants of a file have outputs of their own, and so run side by side.
    String variant = submission.test.listed().ownName();
    String name =
        MachineLocks.nameOf(submission.test.source()) + (variant == null ? "" : "\0" + variant);
    Lease file = MachineLocks.ofUser().tryLease(name);
    if (file == null) {
      group.close();
      submission.waited = true;
      if (!saidWaiting && !runningFiles.contains(name)) {
        saidWaiting = true;
        messages.accept(
            Message.note("waiting for another run to finish " + submission.test.id().testName()));
      }
      return null;
    }
    waiting--;
    runningFiles.add(name);
    return new Claim(submission, name, file, group);
  }

  synchronized void finished(Claim claim) {
    runningFiles.remove(claim.fileName());
    claim.group().close();
    notifyAll();
    claim.file().close();
  }

  synchronized void offer(TestContext.SharedWork work) {
    offers.add(work);
    notifyAll();
  }

  synchronized void withdraw(TestContext.SharedWork work) {
    offers.remove(work);
  }

  /** Takes back the tests that have not started. */
  synchronized List<Submission> drain() {
    List<Submission> left = new ArrayList<>(foundLocked);
    for (Deque<Submission> group : groups.values()) {
      left.addAll(group);
    }
    foundLocked.clear();
    groups.clear();
    waiting = 0;
    notifyAll();
    return left;
  }

  /** Lets the workers go once all that was added is done. */
  synchronized void end() {
    ended = true;
    notifyAll();
  }
}
