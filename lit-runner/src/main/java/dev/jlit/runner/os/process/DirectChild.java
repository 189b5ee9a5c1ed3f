package dev.jlit.runner.os.process;

import dev.jlit.runner.result.Termination;
import java.util.Optional;

/**
 * A child of the JVM that the JDK neither started nor reaps. Its pipes stay open when it exits, and
 * an interrupt ends a wait to read them.
 */
public abstract class DirectChild extends Process {
  /** How it ended, by its true wait status. */
  public abstract Termination termination();

  /** Empty once it has been reaped. Looked up on demand, since that reads {@code /proc}. */
  public abstract Optional<ProcessHandle> handle();

  /** Sends SIGKILL, and unlike {@link #destroy} does not wait to reap it. */
  public abstract void kill();

  /** Whether it was forked from a tool that had been loaded before. */
  public abstract boolean isWarm();
}
