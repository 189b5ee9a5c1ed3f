package dev.jlit.runner.engine.schedule;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A position in the first-come, first-served queues for machine-wide resources, which all runs
 * share.
 *
 * <p>A waiter locks one unit of each resource's line, numbered by the time of its arrival, and is
 * first where it can lock all the units before that. Arrivals have one order in every line, and
 * nobody holds a resource while waiting. So nobody starves, and there is no deadlock.
 */
final class LockQueue implements Lease {
  private final MachineLocks locks;
  private final List<String> names;
  private long ticket = System.currentTimeMillis();
  private final Lease place;

  /** The names must differ. */
  LockQueue(MachineLocks locks, List<String> names) {
    this.locks = locks;
    this.names = names;
    Lease taken;
    do {
      ticket = (ticket + 1) % MachineLocks.UNITS;
      taken = tryJoin();
    } while (taken == null);
    place = taken;
  }

  private @Nullable Lease tryJoin() {
    List<Lease> places = new ArrayList<>();
    for (String name : names) {
      Lease own = locks.tryLease(lineOf(name), ticket, ticket + 1);
      if (own == null) {
        Lease.of(places).close();
        return null;
      }
      places.add(own);
    }
    return Lease.of(places);
  }

  /** One of so many equal shares of the resource; null if none is free, or it is another's turn. */
  @Nullable Lease tryShare(String name, int shares) {
    try (Lease nobodyAhead = locks.tryLease(lineOf(name), 0, ticket)) {
      if (nobodyAhead == null) {
        return null;
      }
    }
    long size = MachineLocks.UNITS / shares;
    Lease share = null;
    for (int i = 0; i < shares && share == null; i++) {
      share = locks.tryLease(name + " in shares", i * size, (i + 1) * size);
    }
    return share;
  }

  /** The suffixes also carry a difference in a name's last letter into the hash's high bits. */
  private static String lineOf(String name) {
    return name + " and its line";
  }

  @Override
  public void close() {
    place.close();
  }
}
