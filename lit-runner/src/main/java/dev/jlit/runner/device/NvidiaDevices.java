package dev.jlit.runner.device;

import dev.jlit.runner.support.JlitException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** NVIDIA's devices, as CUDA would count them. */
final class NvidiaDevices {
  static final List<String> QUERY =
      List.of("nvidia-smi", "--query-gpu=index,uuid,compute_cap,name", "--format=csv,noheader");

  private static final Pattern ROW = Pattern.compile("(\\d+), *(GPU-[-\\w]+), *([^,]*), *(.*)");

  /** In the order of the PCI bus. */
  private final List<Device> cards = new ArrayList<>();

  private final List<String> models = new ArrayList<>();
  private final Map<String, String> environment;

  private NvidiaDevices(Map<String, String> environment) {
    this.environment = environment;
  }

  /** From what {@link #QUERY} printed. */
  static Inventory listed(String answer, Map<String, String> environment) {
    NvidiaDevices machine = new NvidiaDevices(environment);
    answer
        .lines()
        .map(line -> ROW.matcher(line.strip()))
        .filter(Matcher::matches)
        .forEach(machine::add);
    if (machine.cards.isEmpty() && !answer.isBlank()) {
      throw new JlitException("cannot read nvidia-smi's list of GPUs: " + answer.strip());
    }
    String value = environment.get(Visibility.CUDA);
    return value == null || machine.cards.isEmpty()
        ? new Inventory(machine.cards, "nvidia-smi lists none")
        : new Inventory(
            Visibility.read(value, machine::lookUp), Visibility.hidesAll(Visibility.CUDA, value));
  }

  /** Where there is no nvidia-smi, the variable is believed. */
  static Inventory unlisted(String value) {
    return new Inventory(
        Visibility.read(value, entry -> Visibility.unlisted(Device.Vendor.NVIDIA, entry)),
        Visibility.hidesAll(Visibility.CUDA, value));
  }

  private void add(Matcher row) {
    String uuid = row.group(2);
    String capability = row.group(3).strip();
    String architecture =
        capability.matches("\\d+\\.\\d") ? "sm_" + capability.replace(".", "") : "";
    String label = "GPU " + row.group(1) + " (" + row.group(4) + ", " + uuid + ")";
    cards.add(new Device(Device.Vendor.NVIDIA, uuid, uuid, architecture, label));
    models.add(row.group(4));
  }

  /** The entry stays the selector, so that a command is never shown what the scheduler hid. */
  private @Nullable Device lookUp(String entry) {
    boolean alike = models.stream().distinct().count() == 1;
    if (entry.startsWith("MIG-")) {
      String architecture = alike ? cards.get(0).architecture() : "";
      return new Device(Device.Vendor.NVIDIA, entry, entry, architecture, entry);
    }
    Device card = Visibility.find(entry, cards);
    if (card == null) {
      return null;
    }
    if (Visibility.isIndex(entry)
        && !alike
        && !"PCI_BUS_ID".equals(environment.get(Visibility.CUDA_ORDER))) {
      throw new JlitException(
          "cannot tell which GPU is "
              + entry
              + " in CUDA_VISIBLE_DEVICES, since CUDA orders different cards by speed;"
              + " set CUDA_DEVICE_ORDER=PCI_BUS_ID, or name the cards by UUID");
    }
    return new Device(card.vendor(), card.identity(), entry, card.architecture(), card.label());
  }
}
