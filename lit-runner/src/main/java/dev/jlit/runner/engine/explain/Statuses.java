package dev.jlit.runner.engine.explain;

import dev.jlit.runner.result.Termination;
import java.util.Map;

/** Puts exit statuses into words. */
public final class Statuses {
  private static final Map<Integer, String> SIGNALS =
      Map.of(
          4, "SIGILL", 5, "SIGTRAP", 6, "SIGABRT", 8, "SIGFPE", 9, "SIGKILL", 11, "SIGSEGV", 13,
          "SIGPIPE", 15, "SIGTERM");

  private Statuses() {}

  /** Such as {@code 139 (that of SIGSEGV)}. Baselines of format 2 hold these words. */
  public static String describe(int status) {
    String signal = SIGNALS.get(status - Termination.SIGNAL_BASE);
    return signal == null ? Integer.toString(status) : status + " (that of " + signal + ")";
  }
}
