package dev.jlit.runner.os.gpu;

import dev.jlit.runner.os.process.Probes.Probe;
import dev.jlit.runner.os.process.Programs.Captured;
import dev.jlit.runner.support.JlitException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** NVIDIA's devices, as CUDA would count them. */
final class NvidiaDevices {
  static final String TOOL = "nvidia-smi";

  private static final Pattern NO_DEVICES = Pattern.compile("(?i)No devices (were )?found");

  private static final Pattern NO_DRIVER =
      Pattern.compile(
          "(?i)couldn't communicate with the NVIDIA driver"
              + "|couldn't find libnvidia-ml|Driver Not Loaded");

  private static final Pattern ROW =
      Pattern.compile("(\\d+), *([^,]+), *(?:(\\d{1,4})\\.(\\d), *|\\[?N/A\\]?, *)?(.*)");
  private static final Pattern CARD = Pattern.compile("GPU (\\d+):.*");
  private static final Pattern SLICE =
      Pattern.compile(" +(MIG \\S+) .*\\(UUID: (MIG-[-\\w/]+)\\)\\s*");

  /** In the order of the PCI bus. */
  private final List<Device> cards = new ArrayList<>();

  private final Map<String, Device> byIndex = new HashMap<>();
  private final Map<Device, List<Device>> slices = new HashMap<>();
  private final List<String> models = new ArrayList<>();
  private final Map<String, String> environment;

  private NvidiaDevices(Map<String, String> environment) {
    this.environment = environment;
  }

  /** Asks the tool, and throws {@link JlitException} if its answer settles nothing. */
  static Inventory listed(Function<List<String>, Probe> tool, Map<String, String> environment) {
    Captured answer = tool.apply(query("index,uuid,compute_cap,name")).await();
    if (answer.status() != 0 && answer.lines().anyMatch(line -> line.contains("compute_cap"))) {
      answer = tool.apply(query("index,uuid,name")).await(); // An old driver lacks the field.
    }
    // The tool also finds no devices when its only card is lost, but then it says more.
    boolean saysOnlyThat = answer.lines().allMatch(NO_DEVICES.asPredicate());
    Optional<Inventory> none =
        Inventory.noneIfSaid(TOOL, answer, saysOnlyThat ? NO_DEVICES : NO_DRIVER);
    if (none.isPresent()) {
      return none.get();
    }
    NvidiaDevices machine = new NvidiaDevices(environment);
    machine.readCards(answer);
    machine.readSlices(tool.apply(List.of(TOOL, "-L")).await());
    String value = environment.get(Visibility.CUDA);
    return value == null
        ? new Inventory(List.copyOf(machine.all()), List.of())
        : Inventory.of(
            Visibility.read(value, machine::lookUp), Visibility.hidesAll(Visibility.CUDA, value));
  }

  /** Where there is no nvidia-smi, the variable is believed. */
  static Inventory unlisted(String value) {
    return Inventory.of(
        Visibility.read(value, entry -> Visibility.unlisted(Device.Vendor.NVIDIA, entry)),
        Visibility.hidesAll(Visibility.CUDA, value));
  }

  private static List<String> query(String fields) {
    return List.of(TOOL, "--query-gpu=" + fields, "--format=csv,noheader");
  }

  /** A line that is no row may tell of a card that is lost. */
  private void readCards(Captured answer) {
    boolean understood = answer.status() == 0;
    for (String line : answer.stdout().lines().map(String::strip).toList()) {
      Matcher row = ROW.matcher(line);
      if (row.matches()) {
        add(row);
      } else {
        understood &= line.isEmpty() || line.startsWith("WARNING");
      }
    }
    if (!understood || cards.isEmpty()) {
      throw new JlitException(answer.describe(TOOL));
    }
  }

  private void add(Matcher row) {
    String index = row.group(1);
    String uuid = row.group(2);
    // A Jetson prints a bare UUID, or none. CUDA does not take that, so it is shown by its index.
    String identity =
        uuid.matches("\\p{XDigit}[-\\p{XDigit}]+")
            ? "GPU-" + uuid
            : uuid.startsWith("GPU-") ? uuid : "NVIDIA " + index;
    String architecture = row.group(3) == null ? "" : "sm_" + row.group(3) + row.group(4);
    String label = "GPU " + index + " (" + row.group(5) + ", " + uuid + ")";
    Device card = new Device(Device.Vendor.NVIDIA, identity, index, architecture, label);
    card = Visibility.distinct(card, cards);
    cards.add(card.identity().equals(uuid) ? card.withSelector(uuid) : card);
    byIndex.put(index, cards.get(cards.size() - 1));
    models.add(row.group(5));
  }

  private void readSlices(Captured listing) {
    if (listing.status() != 0) {
      throw new JlitException(listing.describe(TOOL + " -L"));
    }
    String index = "";
    for (String line : listing.stdout().lines().toList()) {
      Matcher heading = CARD.matcher(line);
      index = heading.matches() ? heading.group(1) : index;
      Matcher slice = SLICE.matcher(line);
      Device card = byIndex.get(index);
      if (card != null && slice.matches()) {
        String uuid = slice.group(2);
        String label = "GPU " + index + " (" + slice.group(1) + ", " + uuid + ")";
        slices
            .computeIfAbsent(card, key -> new ArrayList<>())
            .add(new Device(Device.Vendor.NVIDIA, uuid, uuid, card.architecture(), label));
      }
    }
  }

  private List<Device> partsOf(Device card) {
    return slices.getOrDefault(card, List.of(card));
  }

  private List<Device> all() {
    return cards.stream().flatMap(card -> partsOf(card).stream()).toList();
  }

  /** The entry stays the selector, so that a command is never shown what the scheduler hid. */
  private @Nullable Device lookUp(String entry) {
    boolean alike = models.stream().distinct().count() == 1;
    if (entry.startsWith("MIG-")) {
      String architecture = alike ? cards.get(0).architecture() : "";
      Device unlisted = new Device(Device.Vendor.NVIDIA, entry, entry, architecture, entry);
      return Objects.requireNonNullElse(Visibility.find(entry, all()), unlisted)
          .withSelector(entry);
    }
    Device card = Visibility.find(entry, cards);
    if (card == null) {
      return null;
    }
    if (Visibility.isIndex(entry)
        && !alike
        && !"PCI_BUS_ID".equals(environment.get(Visibility.CUDA_ORDER))) {
      throw new JlitException(
          "CUDA orders different cards by speed, so "
              + entry
              + " in CUDA_VISIBLE_DEVICES may be any of them;"
              + " set CUDA_DEVICE_ORDER=PCI_BUS_ID, or name the cards by UUID");
    }
    // Given a divided card, CUDA uses its first slice.
    return partsOf(card).get(0).withSelector(entry);
  }
}
