package dev.jlit.filecheck.regex;

/** Counts the steps of a search, and stops it when they run out or the thread is interrupted. */
final class Budget {
  private static final int STEPS_BETWEEN_POLLS = 1 << 16;

  private final long allowed;
  private long spent;
  private long nextPoll = STEPS_BETWEEN_POLLS;

  Budget(long allowed) {
    this.allowed = allowed;
  }

  void spend(int steps) {
    spent += steps;
    if (spent > nextPoll) {
      nextPoll = spent + STEPS_BETWEEN_POLLS;
      SearchInterruptedException.throwIfInterrupted();
      if (spent > allowed) {
        throw Limits.tooCostly();
      }
    }
  }
}
