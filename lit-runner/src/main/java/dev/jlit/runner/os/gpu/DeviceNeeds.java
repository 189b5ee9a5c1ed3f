package dev.jlit.runner.os.gpu;

import dev.jlit.runner.util.Truth;
import java.util.List;
import java.util.Map;

/**
 * The features that a config requires of each device, or rules out.
 *
 * @param required by the folder's requirements
 * @param excluded by its {@code unsupported}; a device is out if it has all of one entry
 * @param byFeature for each of the config's features that rests on a device, what it requires
 */
public record DeviceNeeds(
    List<String> required, List<List<String>> excluded, Map<String, List<String>> byFeature) {
  public static final DeviceNeeds NONE = new DeviceNeeds(List.of(), List.of(), Map.of());

  /** Whether the folder's tests may use it. */
  public Truth areMetBy(DeviceCandidate candidate) {
    Truth met = hasAll(candidate, required);
    for (List<String> features : excluded) {
      met = met.and(hasAll(candidate, features).not());
    }
    return met;
  }

  public static Truth hasAll(DeviceCandidate candidate, List<String> features) {
    Truth all = Truth.YES;
    for (String feature : features) {
      all = all.and(candidate.has(feature));
    }
    return all;
  }
}
