package dev.jlit.runner.config.toml;

import dev.jlit.runner.config.Substitution;
import dev.jlit.runner.config.Tool;
import dev.jlit.runner.config.tools.Versions;
import dev.jlit.runner.device.Device;
import dev.jlit.runner.device.Gpus;
import dev.jlit.runner.process.Probes;
import dev.jlit.runner.process.Probes.Probe;
import dev.jlit.runner.process.Programs.Captured;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.NearMiss;
import dev.jlit.runner.util.PythonRegex;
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
        if (!argv.isEmpty()) {
          probes.put(owner.getKey(), runner.start(argv, feature.folder(), environment));
        }
      }
    }
  }

  /** Waits for the probes and decides each feature, in the order written. */
  void settle(List<Tool> found) {
    for (Tool tool : found) {
      tools.put(tool.name(), tool);
      present.addAll(Versions.features(tool));
    }
    for (Map.Entry<String, Section> owner : layers.table("features").entrySet()) {
      String name = owner.getKey();
      boolean holds =
          owner.getValue().value(name) instanceof Section feature
              ? holds(name, feature)
              : owner.getValue().flag(name);
      declared.add(name);
      if (holds) {
        present.add(name);
      } else {
        present.remove(name);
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

  /** Why the folder's tests cannot run, or null. A local file cannot lift a condition. */
  @Nullable String whyUnsupported() {
    List<String> reasons = new ArrayList<>();
    for (Section file : layers.files()) {
      for (String feature : file.strings("requires")) {
        if (!has(file, "requires", feature)) {
          reasons.add("requires " + feature + whatWasFound(feature));
        }
      }
      if (file.value("unsupported") instanceof Boolean always) {
        reasons.addAll(always ? List.of("is marked unsupported") : List.of());
        continue;
      }
      for (String feature : file.strings("unsupported")) {
        if (has(file, "unsupported", feature)) {
          reasons.add("is unsupported with " + feature);
        }
      }
    }
    return reasons.isEmpty() ? null : "This folder " + String.join("; it ", reasons);
  }

  private boolean holds(String name, Section feature) {
    boolean holds = true;
    for (String required : feature.strings("requires")) {
      holds &= has(feature, "requires", required);
    }
    Probe probe = probes.get(name);
    if (probe == null) {
      return holds && !feature.has("probe");
    }
    Captured answer = probe.await();
    return holds
        && answer.status() == 0
        && (!feature.has("matches")
            || PythonRegex.compile(feature.string("matches"))
                .matcher(answer.stdout() + answer.stderr())
                .find());
  }

  /** An unknown name is an error, since a misspelt one would quietly switch tests off. */
  private boolean has(Section section, String key, String feature) {
    if (declared.contains(feature) || present.contains(feature)) {
      return present.contains(feature);
    }
    String toolName = toolOf(feature);
    if (toolName == null && Device.mayGive(feature)) {
      return gpus.inventory().devices().stream().anyMatch(gpu -> gpu.features().contains(feature));
    }
    if (toolName == null) {
      throw section.error(
          key, "no tool or feature is named '" + feature + "'" + NearMiss.hint(feature, declared));
    }
    Tool tool = tools.get(toolName);
    if (tool == null || tool.version().isEmpty()) {
      return false;
    }
    String wanted = feature.substring(toolName.length() + 1);
    return wanted.endsWith("+")
        ? Versions.compare(tool.version(), wanted.substring(0, wanted.length() - 1)) >= 0
        : (tool.version() + ".").startsWith(wanted + ".");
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
      return Device.mayGive(feature) && !declared.contains(feature)
          ? gpus.inventory().summary()
          : "";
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
