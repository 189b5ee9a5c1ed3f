package dev.jlit.runner.result;

/** How a command itself ended, before any {@code not} has its say. */
public sealed interface Termination {
  /** What shells add to a signal's number to make a status of it. */
  int SIGNAL_BASE = 128;

  /** The status that a shell would report. */
  int status();

  /** Whether it is known to have crashed. */
  default boolean crashed() {
    return this instanceof Killed || this instanceof Threw;
  }

  /** It ended with this status. Unless it ran under {@code not}, 128 + N may also be signal N. */
  record Exited(int status) implements Termination {}

  /** A signal ended it. */
  record Killed(int signal) implements Termination {
    @Override
    public int status() {
      return SIGNAL_BASE + signal;
    }
  }

  /** A Java command threw, which counts as an abort. */
  record Threw(Throwable exception) implements Termination {
    @Override
    public int status() {
      return SIGNAL_BASE + 6;
    }
  }

  /** It neither succeeded nor failed: it never started, was refused, gave up or was stopped. */
  record Undecided(int status, String cause) implements Termination {}
}
