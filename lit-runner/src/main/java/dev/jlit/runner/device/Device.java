package dev.jlit.runner.device;

import java.util.HashSet;
import java.util.Set;

/**
 * One GPU.
 *
 * @param identity the same in every run on this machine, however that run names the device
 * @param selector what its vendor's variable must hold to show it
 * @param architecture such as {@code sm_90}; "" if no tool tells
 * @param label its name for people
 */
public record Device(
    Vendor vendor, String identity, String selector, String architecture, String label) {

  /** Whose runtime drives a device. */
  public enum Vendor {
    NVIDIA,
    AMD
  }

  /** The features that it gives a test. */
  public Set<String> features() {
    Set<String> features = new HashSet<>();
    features.add("gpu");
    features.add(vendor == Vendor.NVIDIA ? "nvidia-gpu" : "amd-gpu");
    if (!architecture.isEmpty()) {
      features.add(architecture);
    }
    return features;
  }

  /** Whether some device could give a feature of this name, which may hold a regex. */
  public static boolean mayGive(String name) {
    if (!name.startsWith("sm_") && !name.startsWith("gfx") && !name.endsWith("gpu")) {
      return false;
    }
    return name.contains("{{") || name.matches("(nvidia-|amd-)?gpu|sm_\\d+|gfx\\p{XDigit}+");
  }
}
