package dev.jlit.runner.os.gpu;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads and writes the variables that decide which devices a program sees. */
public final class Visibility {
  static final String CUDA = "CUDA_VISIBLE_DEVICES";
  static final String CUDA_ORDER = "CUDA_DEVICE_ORDER";
  static final String HIP = "HIP_VISIBLE_DEVICES";
  static final String ROCR = "ROCR_VISIBLE_DEVICES";
  static final String OPENCL = "GPU_DEVICE_ORDINAL";

  private Visibility() {}

  /** The variables that show only these devices, which are of one vendor. */
  public static Map<String, String> showing(List<Device> devices, Map<String, String> suites) {
    StringJoiner selectors = new StringJoiner(",");
    StringJoiner positions = new StringJoiner(",");
    for (int i = 0; i < devices.size(); i++) {
      selectors.add(devices.get(i).selector());
      positions.add(Integer.toString(i));
    }
    Map<String, String> variables = new HashMap<>();
    if (devices.get(0).vendor() == Device.Vendor.NVIDIA) {
      variables.put(CUDA, selectors.toString());
      if (suites.containsKey(CUDA_ORDER)) {
        variables.put(CUDA_ORDER, suites.get(CUDA_ORDER));
      }
      return variables;
    }
    // HIP and OpenCL count within what ROCr shows. HIP reads CUDA's variable too.
    variables.put(ROCR, selectors.toString());
    variables.put(HIP, positions.toString());
    for (String other : List.of(CUDA, OPENCL)) {
      if (!suites.getOrDefault(other, "").isEmpty()) {
        variables.put(other, positions.toString());
      }
    }
    return variables;
  }

  /** HIP reads CUDA's variable unless its own is set. */
  static String forHip(Map<String, String> environment) {
    return environment.containsKey(HIP) ? HIP : CUDA;
  }

  /** The devices that a value names. As in the runtimes, an entry that names none ends it. */
  static List<Device> read(String value, Function<String, @Nullable Device> lookUp) {
    List<Device> named = new ArrayList<>();
    for (String entry : value.split(",", -1)) {
      Device device = lookUp.apply(entry.strip());
      if (device == null || named.stream().anyMatch(d -> d.identity().equals(device.identity()))) {
        break;
      }
      named.add(device);
    }
    return named;
  }

  /** The device at an index, or the only one whose UUID starts so. */
  static @Nullable Device find(String entry, List<Device> among) {
    if (isIndex(entry)) {
      int index = Integer.parseInt(entry);
      return index < among.size() ? among.get(index) : null;
    }
    List<Device> found =
        among.stream()
            .filter(device -> device.identity().regionMatches(true, 0, entry, 0, entry.length()))
            .toList();
    return isUuid(entry) && found.size() == 1 ? found.get(0) : null;
  }

  /** Partitions of one card may share its UUID. Each after the first gets a number as well. */
  static Device distinct(Device device, List<Device> earlier) {
    String numbered = device.identity() + " part ";
    long alike =
        earlier.stream()
            .map(Device::identity)
            .filter(other -> other.equals(device.identity()) || other.startsWith(numbered))
            .count();
    return alike == 0 ? device : device.withIdentity(numbered + alike);
  }

  /** Whether the value shows no device, whichever the machine has. */
  static boolean namesNone(String value) {
    String first = value.split(",", -1)[0].strip();
    return !isIndex(first) && !isUuid(first);
  }

  /** A device that only a variable tells of. */
  static @Nullable Device unlisted(Device.Vendor vendor, String entry) {
    if (isIndex(entry)) {
      return new Device(vendor, vendor + " " + Integer.parseInt(entry), entry, "", "GPU " + entry);
    }
    return isUuid(entry) ? new Device(vendor, entry, entry, "", entry) : null;
  }

  static boolean isIndex(String entry) {
    return entry.matches("\\d{1,9}");
  }

  private static boolean isUuid(String entry) {
    return entry.matches("(GPU|MIG)-[-\\w/]+");
  }

  static String hidesAll(String variable, String value) {
    return variable + "='" + value + "' leaves none visible";
  }
}
