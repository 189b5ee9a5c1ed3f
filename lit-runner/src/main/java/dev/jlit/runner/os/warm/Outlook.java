package dev.jlit.runner.os.warm;

import java.util.concurrent.atomic.AtomicInteger;

/** How much of a run is still to come, which decides what preparation pays. Thread-safe. */
final class Outlook {
  /** For a run whose length is not known, and one whose last tests may be long. */
  private static final double LEAST = 2;

  /** A tool may well be used by the tests of one folder alone. */
  private static final double MOST = 32;

  private static final int LONG_RUN_TESTS = 4;

  private final AtomicInteger ended = new AtomicInteger();
  private volatile int expected;

  void expect(int tests) {
    expected = tests;
  }

  void testEnded() {
    ended.incrementAndGet();
  }

  /** Whether no test has ended, and there are enough for a tool's load to pay. */
  boolean isAtStartOfLongRun() {
    return ended.get() == 0 && expected >= LONG_RUN_TESTS;
  }

  /** A guess of how many commands are to come for each that has been. */
  double commandsAhead() {
    double past = ended.get() + 1.0; // Those that are under way count as one.
    return Math.min(Math.max((expected - past) / past, LEAST), MOST);
  }
}
