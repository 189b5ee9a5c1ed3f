package dev.jlit.runner.os.warm;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;

/**
 * One program of a run, and whether a holder should be tried for it. Only a load tells how long it
 * takes to reach main, but that is no longer than its quickest command. It needs nothing native.
 * Thread-safe.
 */
final class Candidate implements LongConsumer {
  private static final int COMMANDS_BEFORE_TRYING = 2;

  /** A first load, with JNA's, costs about this much. */
  private static final long TRYING_NANOS = TimeUnit.MILLISECONDS.toNanos(40);

  private enum State {
    COUNTING,
    PROMISING,
    REJECTED
  }

  private final Path program;
  private final TestWriteScope reach;
  private State state = State.COUNTING;
  private int commands;
  private long quickestNanos = Long.MAX_VALUE;

  Candidate(Path program, TestWriteScope reach) {
    this.reach = reach;
    this.program = program;
  }

  /** Hears how long one of its commands took. */
  @Override
  public synchronized void accept(long nanos) {
    commands++;
    quickestNanos = Math.min(quickestNanos, nanos);
  }

  /** The most that holding it could save one command. */
  synchronized long possibleGainNanos() {
    return commands == 0 ? 0 : quickestNanos;
  }

  /**
   * Whether to try a holder.
   *
   * @param opensLongRun whether this command is among the first of a run that has many to come
   */
  synchronized boolean isPromising(boolean opensLongRun) {
    if (state == State.COUNTING && opensLongRun && commands == 0 && looksWorthHolding()) {
      state = State.PROMISING;
    } else if (state == State.COUNTING
        && commands >= COMMANDS_BEFORE_TRYING
        && commands * quickestNanos >= TRYING_NANOS) {
      state = ElfFile.read(program).usesGlibcLoader() ? State.PROMISING : State.REJECTED;
    }
    return state == State.PROMISING;
  }

  synchronized void reject() {
    state = State.REJECTED;
  }

  Path program() {
    return program;
  }

  /** A guess that only brings the trial forward. */
  private boolean looksWorthHolding() {
    ElfFile file = ElfFile.read(program);
    try {
      return file.usesGlibcLoader()
          && file.needsCxxRuntime()
          && !reach.includes(program.toRealPath());
    } catch (IOException gone) {
      return false;
    }
  }
}
