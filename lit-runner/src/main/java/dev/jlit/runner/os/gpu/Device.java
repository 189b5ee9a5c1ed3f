package dev.jlit.runner.os.gpu;

import dev.jlit.runner.util.Truth;
import java.util.HashSet;
import java.util.Set;

/**
 * One GPU, or one part of a divided card.
 *
 * @param identity the same in every run on this machine, however that run names the device
 * @param selector what its vendor's variable must hold to show it
 * @param architecture such as {@code sm_90}; "" if no tool tells
 * @param label its name for people
 */
public record Device(
    Vendor vendor, String identity, String selector, String architecture, String label)
    implements DeviceCandidate {

  /** Whose runtime drives a device. */
  public enum Vendor {
    NVIDIA("nvidia-gpu", "sm_", "\\d{1,6}\\+?"),
    AMD("amd-gpu", "gfx", "\\p{XDigit}+");

    private final String feature;
    private final String stem;
    private final String number;

    Vendor(String feature, String stem, String number) {
      this.feature = feature;
      this.stem = stem;
      this.number = number;
    }

    boolean mayGive(String name) {
      return name.equals("gpu")
          || name.equals(feature)
          || (name.endsWith("gpu") && name.contains("{{"))
          || namesArchitecture(name);
    }

    private boolean namesArchitecture(String name) {
      return name.contains(stem)
          && name.matches(name.contains("{{") ? "(.*\\W)?" + stem + ".*" : stem + number);
    }
  }

  /** Whether some device could give a feature of this name, which may hold a regex. */
  public static boolean mayGive(String name) {
    return Vendor.NVIDIA.mayGive(name) || Vendor.AMD.mayGive(name);
  }

  /** The features that a regex may match. {@code sm_80+} is none, or {@code sm_8.*} would. */
  public Set<String> features() {
    Set<String> features = new HashSet<>(Set.of("gpu", vendor.feature));
    if (!architecture.isEmpty()) {
      features.add(architecture);
    }
    return features;
  }

  @Override
  public Truth has(String feature) {
    if (!vendor.namesArchitecture(feature)) {
      return Truth.of(features().contains(feature));
    }
    if (architecture.isEmpty()) {
      return Truth.undecided(
          "no tool tells the architecture of "
              + label
              + "; define the feature "
              + feature
              + " in the suite's config");
    }
    return Truth.of(
        feature.endsWith("+")
            ? !feature.contains("{{") && numberIn(architecture) >= numberIn(feature)
            : feature.equals(architecture));
  }

  Device withIdentity(String value) {
    return new Device(vendor, value, selector, architecture, label);
  }

  Device withSelector(String value) {
    return new Device(vendor, identity, value, architecture, label);
  }

  private static int numberIn(String architecture) {
    return Integer.parseInt(architecture.replaceAll("\\D", ""));
  }
}
