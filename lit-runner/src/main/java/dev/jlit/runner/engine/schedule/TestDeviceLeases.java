package dev.jlit.runner.engine.schedule;

import dev.jlit.runner.os.gpu.Device;
import dev.jlit.runner.os.gpu.Visibility;
import dev.jlit.runner.os.process.DeviceDemand;
import dev.jlit.runner.os.process.DeviceLender;
import dev.jlit.runner.result.DeviceUse;
import dev.jlit.runner.suite.config.TestCase;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Leases devices to the commands of one test. It has one grant at a time, so it never waits while
 * it holds any.
 */
final class TestDeviceLeases implements DeviceLender {
  private static final int MAX_SHARES = 1024;

  /** The test as its scheduler knows it. */
  interface Borrower {
    /** Stops its clock, and lets another test have its worker's place. */
    void stepAside();

    /** Whether it may go on, as one of at most so many tests beyond the number of workers. */
    boolean mayResume(int extra);

    void resume();

    boolean isCancelled();

    /** Seconds since it started. */
    double age();
  }

  private final DevicePool pool;
  private final TestCase test;
  private final List<Device> suitable;
  private final int shares;
  private final Borrower borrower;
  private final List<DeviceUse> uses = new CopyOnWriteArrayList<>();
  private @Nullable SharedLoan current;

  TestDeviceLeases(
      DevicePool pool, TestCase test, List<Device> suitable, int shares, Borrower borrower) {
    this.pool = pool;
    this.test = test;
    this.suitable = suitable;
    this.shares = Math.min(shares, MAX_SHARES);
    this.borrower = borrower;
  }

  /** The loans that have ended. */
  List<DeviceUse> uses() {
    return uses;
  }

  @Override
  public synchronized Loan borrow(DeviceDemand demand, String program) throws IOException {
    if (demand.count() > suitable.size()) {
      throw new IOException("fewer than " + demand.count() + " GPUs suit this test");
    }
    if (current == null) {
      double asked = borrower.age();
      current = new SharedLoan(demand, take(demand), program, asked);
    } else if (!current.serves(demand)) {
      throw new IOException("an earlier command still runs, and has too few GPUs to share");
    }
    current.users++;
    return current;
  }

  private DevicePool.Grant take(DeviceDemand demand) throws IOException {
    List<Device> devices = demand.all() ? test.config().gpus().inventory().devices() : suitable;
    int count = demand.all() ? devices.size() : demand.count();
    int parts = demand.all() ? 1 : shares;
    LockQueue line = pool.join(devices);
    try {
      DevicePool.Grant grant = pool.tryTake(line, devices, count, parts);
      return grant != null ? grant : await(line, devices, count, parts);
    } finally {
      pool.leave(line);
    }
  }

  private DevicePool.Grant await(LockQueue line, List<Device> devices, int count, int parts)
      throws InterruptedIOException {
    long lastOwnCause = System.nanoTime();
    borrower.stepAside();
    try {
      while (!borrower.isCancelled()) {
        pool.awaitChange();
        if (!borrower.mayResume(devices.size() * shares)) {
          lastOwnCause = System.nanoTime();
          continue;
        }
        DevicePool.Grant grant = pool.tryTake(line, devices, count, parts);
        if (grant != null) {
          return grant;
        }
        pool.explainWait(test.id().testName(), lastOwnCause);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      borrower.resume();
    }
    throw new InterruptedIOException("cancelled while waiting for a GPU");
  }

  /** One grant, for as long as any command uses it. */
  private final class SharedLoan implements Loan {
    private final DeviceDemand demand;
    private final DevicePool.Grant grant;
    private final String program;
    private final double asked;
    private final double start = borrower.age();
    private int users;

    SharedLoan(DeviceDemand demand, DevicePool.Grant grant, String program, double asked) {
      this.demand = demand;
      this.grant = grant;
      this.program = program;
      this.asked = asked;
    }

    boolean serves(DeviceDemand other) {
      return demand.all() || (!other.all() && other.count() <= demand.count());
    }

    @Override
    public Map<String, String> environment(DeviceDemand own) {
      List<Device> shown =
          grant.devices().stream()
              .filter(suitable::contains)
              .limit(own.all() ? Integer.MAX_VALUE : own.count())
              .toList();
      Map<String, String> variables = new HashMap<>(pool.marker());
      variables.putAll(Visibility.showing(shown, test.config().environment()));
      return variables;
    }

    @Override
    public void close() {
      synchronized (TestDeviceLeases.this) {
        if (--users == 0) {
          current = null;
          List<String> names = grant.devices().stream().map(Device::label).toList();
          uses.add(new DeviceUse(program, names, start, start - asked, borrower.age() - start));
          grant.lease().close();
        }
      }
    }
  }
}
