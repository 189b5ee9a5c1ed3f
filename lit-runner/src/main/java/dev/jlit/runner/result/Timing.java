package dev.jlit.runner.result;

/**
 * When and where a test ran.
 *
 * @param start seconds since the run began
 * @param worker counted from 1; 0 if no worker took the test
 */
public record Timing(double start, double seconds, int worker) {
  public static final Timing NEVER_RAN = new Timing(0, 0, 0);
}
