package dev.jlit.runner.result;

import java.util.List;
import java.util.Locale;

/**
 * One lease of GPUs by a test.
 *
 * @param devices their names for people
 * @param start seconds from the test's start until it had them
 * @param waited for how many seconds before that it had asked
 */
public record DeviceUse(
    String program, List<String> devices, double start, double waited, double seconds) {
  public DeviceUse {
    devices = List.copyOf(devices);
  }

  /** Its line in the test's log. */
  public String describe() {
    return String.format(
        Locale.ROOT,
        "'%s' had %s for %.2f s, after waiting %.2f s",
        program,
        String.join(" and ", devices),
        seconds,
        waited);
  }
}
