package dev.jlit.runner.device;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** AMD's devices. ROCr's variable chooses among all of them, and HIP's among what that leaves. */
final class AmdDevices {
  static final List<String> QUERY = List.of("rocminfo");

  private AmdDevices() {}

  /** From what {@link #QUERY} printed with no device hidden. */
  static Inventory listed(String answer, Map<String, String> environment) {
    List<Device> cards = new ArrayList<>();
    for (String agent : answer.split("(?m)^Agent \\d+", -1)) {
      if (field(agent, "Device Type").equals("GPU")) {
        cards.add(card(agent, Integer.toString(cards.size())));
      }
    }
    String value = environment.get(Visibility.ROCR);
    return narrow(
        value == null || cards.isEmpty()
            ? new Inventory(cards, "rocminfo lists none")
            : new Inventory(
                Visibility.read(value, entry -> Visibility.find(entry, cards)),
                Visibility.hidesAll(Visibility.ROCR, value)),
        environment);
  }

  /** Where there is no rocminfo, the variables are believed. */
  static Inventory unlisted(Map<String, String> environment) {
    String variable = environment.containsKey(Visibility.ROCR) ? Visibility.ROCR : Visibility.HIP;
    String value = environment.getOrDefault(variable, "");
    Inventory named =
        new Inventory(
            Visibility.read(value, entry -> Visibility.unlisted(Device.Vendor.AMD, entry)),
            Visibility.hidesAll(variable, value));
    return variable.equals(Visibility.ROCR) ? narrow(named, environment) : named;
  }

  private static Inventory narrow(Inventory shown, Map<String, String> environment) {
    String variable = environment.containsKey(Visibility.HIP) ? Visibility.HIP : Visibility.CUDA;
    @Nullable String value = environment.get(variable);
    if (value == null || shown.devices().isEmpty()) {
      return shown;
    }
    return new Inventory(
        Visibility.read(value, entry -> Visibility.find(entry, shown.devices())),
        Visibility.hidesAll(variable, value));
  }

  private static Device card(String agent, String index) {
    String uuid = field(agent, "Uuid");
    // A card without a UUID gives GPU-XX, and is known by its place on the bus.
    String identity = uuid.matches("GPU-\\p{XDigit}+") ? uuid : "AMD bus " + field(agent, "BDFID");
    String architecture = field(agent, "Name");
    String label = "GPU " + index + " (" + architecture + ", " + identity + ")";
    return new Device(Device.Vendor.AMD, identity, index, architecture, label);
  }

  private static String field(String agent, String name) {
    Matcher row = Pattern.compile("(?m)^ *" + name + ": *(\\S*)").matcher(agent);
    return row.find() ? row.group(1) : "";
  }
}
