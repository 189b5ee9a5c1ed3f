package dev.jlit.runner.result;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/**
 * All that one command printed, which is more than its result keeps.
 *
 * @param stdout its standard output, also if that was piped; it can be read only during the event
 * @param text what follows that, such as its standard error
 * @param redirects the absolute paths of the files that took either instead
 * @param gap why this is not all that it printed, or ""
 */
public record Printed(
    CommandResult command, Content stdout, String text, List<String> redirects, String gap) {
  /** Bytes that may be too many for the heap. */
  @FunctionalInterface
  public interface Content {
    InputStream open() throws IOException;
  }

  /** The most that is kept of a shim's input. */
  public static final int MAX_BYTES = 16 << 20;

  /** The gap of an output past its limit. */
  public static final String TOO_LONG = "the output is too long";

  public Printed {
    redirects = List.copyOf(redirects);
  }
}
