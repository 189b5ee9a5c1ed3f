package dev.jlit.runner.os.gpu;

import dev.jlit.runner.os.process.Probes.Probe;
import dev.jlit.runner.os.process.Programs.Captured;
import dev.jlit.runner.support.JlitException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** AMD's devices. ROCr's variable chooses among all of them, and HIP's among what that leaves. */
final class AmdDevices {
  static final String TOOL = "rocminfo";

  /** The tool's words for a machine without a driver. */
  private static final Pattern NONE =
      Pattern.compile("ROCk module is NOT loaded|/dev/kfd read-write: No such file");

  private AmdDevices() {}

  /** Asks the tool, and throws {@link JlitException} if its answer settles nothing. */
  static Inventory listed(Function<List<String>, Probe> tool, Map<String, String> environment) {
    Captured answer = tool.apply(List.of(TOOL)).await();
    // Even a machine without a GPU has an agent, which is its CPU.
    if (answer.status() != 0 || field(answer.stdout(), "Device Type").isEmpty()) {
      return Inventory.noneIfSaid(TOOL, answer, NONE)
          .orElseThrow(() -> new JlitException(answer.describe(TOOL)));
    }
    List<Device> cards = new ArrayList<>();
    for (String agent : answer.stdout().split("(?m)^Agent \\d+", -1)) {
      if (field(agent, "Device Type").equals("GPU")) {
        cards.add(Visibility.distinct(card(agent, Integer.toString(cards.size())), cards));
      }
    }
    String value = environment.get(Visibility.ROCR);
    return narrow(
        value == null || cards.isEmpty()
            ? Inventory.of(cards, "rocminfo lists none")
            : Inventory.of(
                Visibility.read(value, entry -> Visibility.find(entry, cards)),
                Visibility.hidesAll(Visibility.ROCR, value)),
        environment);
  }

  /** Where there is no rocminfo, the variables are believed. */
  static Inventory unlisted(Map<String, String> environment) {
    String variable = environment.containsKey(Visibility.ROCR) ? Visibility.ROCR : Visibility.HIP;
    String value = environment.getOrDefault(variable, "");
    Inventory named =
        Inventory.of(
            Visibility.read(value, entry -> Visibility.unlisted(Device.Vendor.AMD, entry)),
            Visibility.hidesAll(variable, value));
    return variable.equals(Visibility.ROCR) ? narrow(named, environment) : named;
  }

  private static Inventory narrow(Inventory shown, Map<String, String> environment) {
    String variable = Visibility.forHip(environment);
    @Nullable String value = environment.get(variable);
    if (value == null || shown.devices().isEmpty()) {
      return shown;
    }
    return Inventory.of(
        Visibility.read(value, entry -> Visibility.find(entry, shown.devices())),
        Visibility.hidesAll(variable, value));
  }

  private static Device card(String agent, String index) {
    String uuid = field(agent, "Uuid");
    // A card without a UUID gives GPU-XX, and is known by its place on the bus.
    String identity = uuid.matches("GPU-\\p{XDigit}+") ? uuid : "AMD bus " + field(agent, "BDFID");
    String architecture = field(agent, "Name").split(":", -1)[0];
    String label = "GPU " + index + " (" + architecture + ", " + identity + ")";
    return new Device(Device.Vendor.AMD, identity, index, architecture, label);
  }

  private static String field(String agent, String name) {
    Matcher row = Pattern.compile("(?m)^ *" + name + ": *(\\S*)").matcher(agent);
    return row.find() ? row.group(1) : "";
  }
}
