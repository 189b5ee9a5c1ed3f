package dev.jlit.runner.suite.config.toml;

import dev.jlit.runner.os.gpu.Device;
import dev.jlit.runner.os.gpu.DeviceCandidate;
import dev.jlit.runner.os.gpu.DeviceNeeds;
import dev.jlit.runner.os.gpu.Gpus;
import dev.jlit.runner.os.gpu.Inventory;
import dev.jlit.runner.os.process.Probes;
import dev.jlit.runner.os.process.Probes.Probe;
import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.os.process.Programs.Captured;
import dev.jlit.runner.suite.config.Refusal;
import dev.jlit.runner.suite.config.Substitution;
import dev.jlit.runner.suite.config.Tool;
import dev.jlit.runner.suite.config.UndecidedFeatures;
import dev.jlit.runner.suite.config.tools.Versions;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.NearMiss;
import dev.jlit.runner.util.PythonRegex;
import dev.jlit.runner.util.Truth;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The features of a folder, and whether its {@code requires} and {@code unsupported} let it run.
 */
final class FeatureTable {
  private static final List<String> BUILT_IN =
      List.of(
          "system-linux",
          "system-darwin",
          "system-windows",
          "system-freebsd",
          "valgrind",
          "vg_leak");

  private final Layers layers;
  private final Gpus gpus;
  private final Set<String> toolNames;
  private final Set<String> declared = new HashSet<>(BUILT_IN);
  private final Set<String> present = new HashSet<>();
  private final Map<String, Probe> probes = new HashMap<>();
  private final Map<String, Tool> tools = new HashMap<>();
  private final Map<String, String> undecided = new HashMap<>();
  private final Map<String, String> unknownVersions = new HashMap<>();

  /** For each feature that rests on a device, the device's features that it requires. */
  private final Map<String, List<String>> ofDevices = new HashMap<>();

  FeatureTable(Layers layers, Set<String> toolNames, List<String> initial, Gpus gpus) {
    this.gpus = gpus;
    this.layers = layers;
    this.toolNames = toolNames;
    declared.addAll(toolNames);
    present.addAll(initial);
    present.add(TomlConfigs.systemFeature());
  }

  void startProbes(
      Probes runner, List<Substitution> substitutions, Map<String, String> environment) {
    for (Map.Entry<String, Section> owner : layers.table("features").entrySet()) {
      if (owner.getValue().value(owner.getKey()) instanceof Section feature
          && feature.has("probe")) {
        List<String> argv = words(feature, substitutions);
        String path = Programs.pathVariable(environment);
        if (!argv.isEmpty() && Programs.find(argv.get(0), path, feature.folder()).isPresent()) {
          probes.put(owner.getKey(), runner.start(argv, feature.folder(), environment));
        }
      }
    }
  }

  /** Waits for the probes and decides each feature, in the order written. */
  void settle(List<Tool> found, Map<String, String> withoutVersion) {
    unknownVersions.putAll(withoutVersion);
    for (Tool tool : found) {
      tools.put(tool.name(), tool);
      present.addAll(Versions.features(tool));
    }
    for (Map.Entry<String, Section> owner : layers.table("features").entrySet()) {
      String name = owner.getKey();
      Truth holds =
          owner.getValue().value(name) instanceof Section feature
              ? holds(name, feature)
              : Truth.of(owner.getValue().flag(name));
      declared.add(name);
      if (holds.isYes()) {
        present.add(name);
      } else {
        present.remove(name);
      }
      if (holds.doubt().isPresent() && !ofDevices.containsKey(name)) {
        undecided.put(name, holds.doubt().get());
      }
    }
  }

  Set<String> present() {
    return Set.copyOf(present);
  }

  Set<String> declared() {
    Set<String> all = new HashSet<>(declared);
    all.addAll(present);
    return Set.copyOf(all);
  }

  UndecidedFeatures undecided() {
    return new UndecidedFeatures(Map.copyOf(undecided), Map.copyOf(unknownVersions));
  }

  DeviceNeeds deviceNeeds() {
    List<String> required = new ArrayList<>();
    List<List<String>> excluded = new ArrayList<>();
    for (Section file : layers.files()) {
      for (String feature : file.strings("requires")) {
        required.addAll(needsOf(feature));
      }
      for (String feature : exclusionsIn(file)) {
        if (!needsOf(feature).isEmpty()) {
          excluded.add(needsOf(feature));
        }
      }
    }
    return new DeviceNeeds(required, excluded, Map.copyOf(ofDevices));
  }

  /** Why the folder's tests cannot run, or null. A local file cannot lift a condition. */
  @Nullable Refusal refusal() {
    List<String> reasons = new ArrayList<>();
    Truth runs = Truth.YES;
    boolean lacksGpu = false;
    for (Section file : layers.files()) {
      for (String feature : file.strings("requires")) {
        Truth has = hasInFolder(file, "requires", feature);
        runs = runs.and(has);
        if (has.isNo()) {
          reasons.add("requires " + feature + whatWasFound(feature));
          lacksGpu |= !needsOf(feature).isEmpty();
        }
      }
      if (Boolean.TRUE.equals(file.value("unsupported"))) {
        reasons.add("is marked unsupported");
      }
      for (String feature : exclusionsIn(file)) {
        Truth has = hasInFolder(file, "unsupported", feature);
        runs = runs.and(has.not());
        if (has.isYes()) {
          reasons.add("is unsupported with " + feature);
        }
      }
    }
    if (reasons.isEmpty()) {
      return runs.doubt().isPresent() ? Refusal.undecided(runs.doubt().get()) : null;
    }
    String reason = "This folder " + String.join("; it ", reasons);
    return lacksGpu ? Refusal.lackingGpu(reason, gpus.inventory()) : Refusal.unsupported(reason);
  }

  private static List<String> exclusionsIn(Section file) {
    return file.value("unsupported") instanceof Boolean ? List.of() : file.strings("unsupported");
  }

  /** A device's feature is judged by one that suits the folder, if there is any. */
  private Truth hasInFolder(Section file, String key, String feature) {
    List<String> needs = needsOf(feature);
    if (needs.isEmpty()) {
      return has(file, key, feature);
    }
    Inventory.Suitable suitable = gpus.inventory().suitable(deviceNeeds()::areMetBy);
    if (!suitable.devices().isEmpty()) {
      return DeviceNeeds.hasAll(suitable.devices().get(0), needs);
    }
    return suitable.doubt().map(Truth::undecided).orElseGet(() -> anyDeviceHas(needs));
  }

  private Truth holds(String name, Section feature) {
    Truth holds = feature.has("probe") ? answerOf(name, feature) : Truth.YES;
    List<String> needs = new ArrayList<>();
    for (String required : feature.strings("requires")) {
      needs.addAll(needsOf(required));
      if (needsOf(required).isEmpty()) {
        holds = holds.and(has(feature, "requires", required));
      }
    }
    if (needs.isEmpty()) {
      return holds;
    }
    if (holds.isYes()) {
      ofDevices.put(name, List.copyOf(needs));
    }
    return holds.and(anyDeviceHas(needs));
  }

  /** A probe that is not installed, or exits with an ordinary failure, has said no. */
  private Truth answerOf(String name, Section feature) {
    Probe probe = probes.get(name);
    if (probe == null) {
      return Truth.NO;
    }
    Captured answer = probe.await();
    if (answer.brokeDown()) {
      return Truth.undecided(
          "cannot tell whether " + name + " holds: " + answer.describe("its probe"));
    }
    return Truth.of(
        answer.status() == 0
            && (!feature.has("matches")
                || PythonRegex.compile(feature.string("matches"))
                    .matcher(answer.stdout() + answer.stderr())
                    .find()));
  }

  /** The features that one device must have for this one to hold; none if it is not about any. */
  private List<String> needsOf(String feature) {
    if (declared.contains(feature) || present.contains(feature)) {
      return ofDevices.getOrDefault(feature, List.of());
    }
    return toolOf(feature) == null && Device.mayGive(feature) ? List.of(feature) : List.of();
  }

  private Truth anyDeviceHas(List<String> features) {
    Truth any = Truth.NO;
    for (DeviceCandidate candidate : gpus.inventory().candidates()) {
      any = any.or(DeviceNeeds.hasAll(candidate, features));
    }
    return any;
  }

  /** An unknown name is an error, since a misspelt one would quietly switch tests off. */
  private Truth has(Section section, String key, String feature) {
    if (declared.contains(feature) || present.contains(feature)) {
      return present.contains(feature) ? Truth.YES : undecided().of(feature);
    }
    String toolName = toolOf(feature);
    if (toolName == null) {
      throw section.error(
          key, "no tool or feature is named '" + feature + "'" + NearMiss.hint(feature, declared));
    }
    Tool tool = tools.get(toolName);
    if (tool == null || tool.version().isEmpty()) {
      return undecided().of(feature);
    }
    String wanted = feature.substring(toolName.length() + 1);
    return Truth.of(
        wanted.endsWith("+")
            ? Versions.compare(tool.version(), wanted.substring(0, wanted.length() - 1)) >= 0
            : (tool.version() + ".").startsWith(wanted + "."));
  }

  /**
   * The tool that a feature such as {@code cmake}, {@code cmake-3} or {@code cmake-3.25+} is about.
   */
  private @Nullable String toolOf(String feature) {
    if (toolNames.contains(feature)) {
      return feature;
    }
    int dash = Math.max(0, feature.lastIndexOf('-'));
    String version =
        feature.substring(
            dash + 1, Math.max(dash + 1, feature.length() - (feature.endsWith("+") ? 1 : 0)));
    String name = feature.substring(0, dash);
    return toolNames.contains(name) && Versions.isVersion(version) ? name : null;
  }

  private String whatWasFound(String feature) {
    String toolName = toolOf(feature);
    if (toolName == null) {
      Probe probe = probes.get(feature);
      return probe == null || probe.await().status() == 0
          ? ""
          : ", but " + probe.await().describe("its probe");
    }
    Tool tool = tools.get(toolName);
    return tool == null
        ? ", but " + toolName + " was not found"
        : ", but "
            + tool.path()
            + " is version "
            + (tool.version().isEmpty() ? "unknown" : tool.version());
  }

  /** The probe's command, or nothing if it uses a tool that is missing. */
  private static List<String> words(Section feature, List<Substitution> substitutions) {
    List<String> argv = new ArrayList<>();
    try {
      if (feature.value("probe") instanceof String command) {
        String line = command;
        for (Substitution substitution : substitutions) {
          line = substitution.apply(line);
        }
        for (String word : line.strip().split("\\s+", -1)) {
          argv.add(Params.expand(word, List.of()));
        }
      } else {
        for (String word : feature.strings("probe")) {
          argv.add(Params.expand(word, substitutions));
        }
      }
    } catch (JlitException toolIsMissing) {
      return List.of();
    }
    return argv;
  }
}
