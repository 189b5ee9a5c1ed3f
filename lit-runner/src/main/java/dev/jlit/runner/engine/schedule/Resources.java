package dev.jlit.runner.engine.schedule;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Named resources of which one run has a limited number, such as parallelism groups. Thread-safe.
 */
final class Resources {
  private final Map<String, Integer> free;

  /** A name that is not listed has no limit. */
  Resources(Map<String, Integer> limits) {
    free = new HashMap<>(limits);
  }

  synchronized boolean isFree(String name) {
    return free.getOrDefault(name, 1) > 0;
  }

  /** One unit of the resource, or null while all are taken. */
  synchronized @Nullable Lease tryLease(String name) {
    if (!isFree(name)) {
      return null;
    }
    if (!free.containsKey(name)) {
      return Lease.NONE;
    }
    change(name, -1);
    return () -> change(name, 1);
  }

  private synchronized void change(String name, int units) {
    free.put(name, free.getOrDefault(name, 0) + units);
  }
}
