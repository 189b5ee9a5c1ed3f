package dev.jlit.runner.util;

import dev.jlit.runner.support.JlitException;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Recognizes that the system has no descriptor, process or thread left. That is no fault of the
 * test that happened to ask, and would spoil others by chance, so it ends the whole run.
 */
public final class Exhaustion {
  /** Java gives these errors no type, only the C library's words and sometimes the number. */
  private static final List<String> NO_DESCRIPTOR =
      List.of(
          "Too many open files",
          "error=24,",
          "error=23,",
          "No file descriptors available",
          "Error loading java.security file"); // The JDK drops the cause of this one.

  private static final List<String> NO_PROCESS =
      List.of("Resource temporarily unavailable", "error=11,", "native thread", "Cannot fork");

  /** The JDK's program that starts others. It needs descriptors of its own to load. */
  private static final List<String> NO_HELPER = List.of("spawn helper");

  private Exhaustion() {}

  /** The error that ends the run, if this one or a cause of it is exhaustion; or null. */
  public static @Nullable JlitException in(Throwable error) {
    for (Throwable cause = error; cause != null; cause = cause.getCause()) {
      if (cause instanceof IOException || cause instanceof Error) {
        if (names(cause, NO_DESCRIPTOR)) {
          return new JlitException("too many open files; raise 'ulimit -n' or lower -j", cause);
        }
        if (names(cause, NO_HELPER)) {
          return new JlitException(
              "Java's spawn helper failed; 'ulimit -n' is too low, or the JDK has changed", cause);
        }
        if (names(cause, NO_PROCESS)) {
          return new JlitException(
              "cannot start another process or thread; raise 'ulimit -u' or the container's"
                  + " limit, or lower -j",
              cause);
        }
      }
    }
    return null;
  }

  /** Call it before turning an error into a test's verdict. Throws what {@link #in} gives. */
  public static void check(Throwable error) {
    JlitException fatal = in(error);
    if (fatal != null) {
      throw fatal;
    }
  }

  private static boolean names(Throwable error, List<String> phrases) {
    return phrases.stream().anyMatch(String.valueOf(error.getMessage())::contains);
  }
}
