package dev.jlit.runner.os.gpu;

import dev.jlit.runner.util.Truth;

/** One result of a search for devices: a device, or a failure that may hide some. */
public sealed interface DeviceCandidate permits Device, DeviceCandidate.FailedSearch {
  Device.Vendor vendor();

  /** Whether it gives a feature. A regex is answered only where the architecture is unknown. */
  Truth has(String feature);

  /** A tool that failed, with its words. */
  record FailedSearch(Device.Vendor vendor, String why) implements DeviceCandidate {
    @Override
    public Truth has(String feature) {
      return vendor.mayGive(feature) ? Truth.undecided(why) : Truth.NO;
    }
  }
}
