package dev.jlit.runner.engine.schedule;

import dev.jlit.runner.os.gpu.Device;
import dev.jlit.runner.support.Message;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Leases the machine's GPUs to one run. Each GPU is a named resource. Thread-safe. */
final class DevicePool implements AutoCloseable {
  private static final long EXPLAIN_AFTER_NANOS = 300_000_000;
  private static final long RENEW_MILLIS = 100;

  /** Devices that one test has to itself, or has a share of. */
  record Grant(List<Device> devices, Lease lease) {}

  private final Consumer<Message> messages;
  private @Nullable LeaseGuard guard;
  private @Nullable ScheduledExecutorService renewer;
  private boolean saidWaiting;
  private int granted;
  private long idleSince = System.nanoTime();

  DevicePool(Consumer<Message> messages) {
    this.messages = messages;
  }

  /** Joins the line for each of the devices. */
  synchronized LockQueue join(List<Device> devices) throws IOException {
    MachineLocks locks = MachineLocks.ofEveryone();
    if (renewer == null) {
      guard = LeaseGuard.isPossible() ? new LeaseGuard() : null;
      // A run that shares only one of the lock files with this one finds its leases there again.
      renewer = Executors.newSingleThreadScheduledExecutor(DevicePool::daemon);
      var unused =
          renewer.scheduleWithFixedDelay(
              locks::renew, RENEW_MILLIS, RENEW_MILLIS, TimeUnit.MILLISECONDS);
      if (!locks.areShared()) {
        messages.accept(
            Message.warning(
                "cannot lock " + locks.file() + ", so other runs may use the same GPU"));
      }
    }
    return new LockQueue(locks, devices.stream().map(Device::identity).toList());
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "jlit-lease-renewal");
    thread.setDaemon(true);
    return thread;
  }

  /** A share in each of so many of the devices, or else none at all. */
  synchronized @Nullable Grant tryTake(
      LockQueue line, List<Device> devices, int count, int shares) {
    List<Device> taken = new ArrayList<>();
    List<Lease> leases = new ArrayList<>();
    // Empty devices go first, so that commands spread out before they share.
    for (boolean onlyEmpty : shares == 1 ? List.of(false) : List.of(true, false)) {
      for (Device device : devices) {
        boolean wanted =
            taken.size() < count
                && !taken.contains(device)
                && (!onlyEmpty || isEmpty(line, device));
        Lease share = wanted ? line.tryShare(device.identity(), shares) : null;
        if (share != null) {
          taken.add(device);
          leases.add(share);
        }
      }
    }
    Lease all = Lease.of(leases);
    if (taken.size() < count || (guard != null && guard.isAnotherBusy())) {
      all.close();
      return null;
    }
    granted++;
    return new Grant(taken, () -> giveBack(all));
  }

  private static boolean isEmpty(LockQueue line, Device device) {
    try (Lease whole = line.tryShare(device.identity(), 1)) {
      return whole != null;
    }
  }

  private synchronized void giveBack(Lease lease) {
    granted--;
    idleSince = System.nanoTime();
    lease.close();
    notifyAll();
  }

  /** Lets the next in line try at once. */
  synchronized void leave(LockQueue line) {
    line.close();
    notifyAll();
  }

  /** Returns when trying again may be worthwhile. */
  @SuppressWarnings("WaitNotInLoop") // The caller has the loop.
  synchronized void awaitChange() throws InterruptedException {
    wait(WorkQueue.POLL_MILLIS);
  }

  /** Says once that the run stands still through no doing of its own. */
  synchronized void explainWait(String test, long waitingSince) {
    long nanos = System.nanoTime() - Math.max(waitingSince, idleSince);
    if (granted == 0 && nanos > EXPLAIN_AFTER_NANOS && !saidWaiting) {
      saidWaiting = true;
      messages.accept(Message.note("waiting for another run to free a GPU for " + test));
    }
  }

  /** The variables by which the guard knows a command. */
  synchronized Map<String, String> marker() {
    return guard == null ? Map.of() : Map.of(LeaseGuard.VARIABLE, guard.id());
  }

  @Override
  public synchronized void close() {
    if (renewer != null) {
      renewer.shutdown();
    }
    if (guard != null) {
      guard.close();
      guard = null;
    }
  }
}
