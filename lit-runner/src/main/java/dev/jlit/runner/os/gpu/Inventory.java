package dev.jlit.runner.os.gpu;

import dev.jlit.runner.os.process.Programs.Captured;
import dev.jlit.runner.util.Truth;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The devices that a run may use.
 *
 * @param candidates NVIDIA's, and then AMD's
 * @param signsOfNone why a vendor has none
 */
public record Inventory(List<DeviceCandidate> candidates, List<String> signsOfNone) {
  /** Says whether a candidate will do. */
  @FunctionalInterface
  public interface Judge<E extends Exception> {
    Truth accepts(DeviceCandidate candidate) throws E;
  }

  /**
   * The devices that certainly will do.
   *
   * @param doubt why there may be more
   */
  public record Suitable(List<Device> devices, Optional<String> doubt) {
    /** Those of the first one's vendor, since a program is built for one runtime. */
    public List<Device> ofFirstVendor() {
      return devices.stream().filter(each -> each.vendor() == devices.get(0).vendor()).toList();
    }
  }

  static Inventory of(List<Device> devices, String whyNone) {
    return devices.isEmpty() ? none(whyNone) : new Inventory(List.copyOf(devices), List.of());
  }

  static Inventory none(String why) {
    return new Inventory(List.of(), List.of(why));
  }

  /** Empty unless the tool printed a line with its own words for having none. */
  static Optional<Inventory> noneIfSaid(String tool, Captured answer, Pattern words) {
    return answer
        .lines()
        .filter(words.asPredicate())
        .findFirst()
        .map(line -> none(tool + " says: " + line));
  }

  static Inventory failed(Device.Vendor vendor, String why) {
    return new Inventory(List.of(new DeviceCandidate.FailedSearch(vendor, why)), List.of());
  }

  Inventory and(Inventory other) {
    List<DeviceCandidate> all = new ArrayList<>(candidates);
    all.addAll(other.candidates);
    List<String> signs = new ArrayList<>(signsOfNone);
    signs.addAll(other.signsOfNone);
    return new Inventory(List.copyOf(all), List.copyOf(signs));
  }

  public List<Device> devices() {
    return candidates.stream().filter(Device.class::isInstance).map(Device.class::cast).toList();
  }

  /** A failed search ends the list, since a device that it hides would have come first. */
  public <E extends Exception> Suitable suitable(Judge<E> judge) throws E {
    List<Device> devices = new ArrayList<>();
    Optional<String> doubt = Optional.empty();
    for (DeviceCandidate candidate : candidates) {
      Truth accepted = judge.accepts(candidate);
      if (candidate instanceof DeviceCandidate.FailedSearch search && !accepted.isNo()) {
        return new Suitable(devices, Optional.of(search.why()));
      }
      if (candidate instanceof Device device && accepted.isYes()) {
        devices.add(device);
      }
      doubt = doubt.or(accepted::doubt);
    }
    return new Suitable(devices, doubt);
  }

  /** What was found, to follow a reason for not running a test. */
  public String summary() {
    List<String> found =
        devices().stream()
            .map(device -> device.architecture().isEmpty() ? device.label() : device.architecture())
            .toList();
    return found.isEmpty()
        ? "no GPU was found: " + String.join("; ", signsOfNone)
        : "visible GPUs: " + String.join(", ", found);
  }
}
