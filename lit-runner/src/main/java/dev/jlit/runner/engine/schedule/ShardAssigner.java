package dev.jlit.runner.engine.schedule;

import dev.jlit.runner.suite.config.TestCase;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Assigns tests to shards. The deal depends on the arguments alone, so every shard works out the
 * same one; the times recorded on each machine would make some tests run twice and others never.
 * The cells of a test stay together, since they must not overlap on a shared file system.
 */
final class ShardAssigner {
  /** Even a test that takes no time has to be read, so such tests are spread too. */
  private static final long LEAST_MICROS = 1000;

  private static final long MOST_MICROS = 1_000_000_000_000L;

  private ShardAssigner() {}

  /** The shard of each test, counted from 1. Without durations, tests are dealt in turn. */
  static int[] deal(List<TestCase> tests, int shards, Map<String, Double> durations) {
    long typical = micros(durations.isEmpty() ? 0 : median(durations.values()));
    Map<String, Long> weights = new LinkedHashMap<>();
    for (TestCase test : tests) {
      Double seconds = durations.get(test.id().testName());
      weights.put(test.id().testName(), seconds == null ? typical : micros(seconds));
    }
    List<Map.Entry<String, Long>> heaviestFirst = new ArrayList<>(weights.entrySet());
    heaviestFirst.sort(Map.Entry.comparingByValue(Comparator.reverseOrder()));

    long[] loads = new long[Math.min(shards, weights.size())];
    Map<String, Integer> shardOf = new HashMap<>();
    for (Map.Entry<String, Long> test : heaviestFirst) {
      int lightest = 0;
      for (int shard = 1; shard < loads.length; shard++) {
        lightest = loads[shard] < loads[lightest] ? shard : lightest;
      }
      loads[lightest] += test.getValue();
      shardOf.put(test.getKey(), lightest + 1);
    }
    int[] dealt = new int[tests.size()];
    Arrays.setAll(dealt, i -> Objects.requireNonNull(shardOf.get(tests.get(i).id().testName())));
    return dealt;
  }

  private static double median(Collection<Double> values) {
    List<Double> sorted = new ArrayList<>(values);
    Collections.sort(sorted);
    return sorted.get(sorted.size() / 2);
  }

  private static long micros(double seconds) {
    return Math.max(LEAST_MICROS, Math.min(MOST_MICROS, Math.round(seconds * 1e6)));
  }
}
