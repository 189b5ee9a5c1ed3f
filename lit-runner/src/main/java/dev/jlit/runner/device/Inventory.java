package dev.jlit.runner.device;

import java.util.ArrayList;
import java.util.List;

/**
 * The devices that a run may use.
 *
 * @param whyNone what the search met, if there are none
 */
public record Inventory(List<Device> devices, String whyNone) {
  public Inventory {
    devices = List.copyOf(devices);
  }

  /** What was found, in parentheses, to follow a reason for not running a test. */
  public String summary() {
    List<String> found = new ArrayList<>();
    for (Device device : devices) {
      found.add(device.architecture().isEmpty() ? device.label() : device.architecture());
    }
    return found.isEmpty()
        ? " (no GPU was found: " + whyNone + ")"
        : " (visible GPUs: " + String.join(", ", found) + ")";
  }

  /** The reason of a test that needs so many devices, and cannot have them. */
  public String tooFewFor(int count) {
    return "Test needs " + (count == 1 ? "a GPU" : count + " GPUs") + summary();
  }

  /** Those of the first one's vendor, since a program is built for one runtime. */
  public static List<Device> ofOneVendor(List<Device> devices) {
    return devices.stream().filter(device -> device.vendor() == devices.get(0).vendor()).toList();
  }

  static Inventory none(String why) {
    return new Inventory(List.of(), why);
  }
}
