package dev.jlit.runner.result;

/** Hears of one test's RUN lines. They may overlap, and a retry repeats them. */
public interface LineEvents {
  LineEvents NONE = new LineEvents() {};

  /** The number is the line's in the test file, or 0 for a command of the suite's preamble. */
  default void started(int line) {}

  default void finished(RunLineResult line) {}

  /** Whether to call {@link #printed}, which has the shell keep what goes through its pipes. */
  default boolean wantsOutput() {
    return false;
  }

  /** Whether a FileCheck that fails should find its causes, which may take longer than the test. */
  default boolean wantsCauses() {
    return true;
  }

  /** Called for each command as soon as its pipeline has ended. */
  default void printed(int line, Printed printed) {}
}
