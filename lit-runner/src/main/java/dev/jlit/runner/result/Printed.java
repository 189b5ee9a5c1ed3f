package dev.jlit.runner.result;

import java.util.List;

/**
 * All that one command printed, which is more than its result keeps.
 *
 * @param text its standard output, also if that was piped, and then its standard error
 * @param redirects the absolute paths of the files that took either instead
 * @param gap why this is not all that it printed, or ""
 */
public record Printed(CommandResult command, String text, List<String> redirects, String gap) {
  /** The most that is kept of one pipe or file. */
  public static final int MAX_BYTES = 16 << 20;

  /** The gap of an output past its limit. */
  public static final String TOO_LONG = "the output is too long";

  public Printed {
    redirects = List.copyOf(redirects);
  }
}
