package dev.jlit.runner.result;

import java.util.List;

/**
 * When and where a test ran.
 *
 * @param start seconds since the run began
 * @param worker counted from 1; 0 if no worker took the test
 * @param gpus its leases of devices, in order
 */
public record Timing(double start, double seconds, int worker, List<DeviceUse> gpus) {
  public static final Timing NEVER_RAN = new Timing(0, 0, 0);

  public Timing {
    gpus = List.copyOf(gpus);
  }

  /** Of a test that leased no device. */
  public Timing(double start, double seconds, int worker) {
    this(start, seconds, worker, List.of());
  }
}
