package dev.jlit.runner.result;

/** Hears of one test's RUN lines. They may overlap, and a retry repeats them. */
public interface LineEvents {
  LineEvents NONE = new LineEvents() {};

  /** The number is the line's in the test file, or 0 for a command of the suite's preamble. */
  default void started(int line) {}

  default void finished(RunLineResult line) {}
}
