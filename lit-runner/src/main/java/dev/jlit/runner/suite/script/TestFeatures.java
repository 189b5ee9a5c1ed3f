package dev.jlit.runner.suite.script;

import dev.jlit.runner.os.gpu.Device;
import dev.jlit.runner.os.gpu.DeviceCandidate;
import dev.jlit.runner.os.gpu.DeviceNeeds;
import dev.jlit.runner.suite.config.Config;
import dev.jlit.runner.util.Truth;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The features that one test sees: its config's, and those of some GPUs. */
final class TestFeatures {
  private final Script script;
  private final Config config;

  TestFeatures(Script script, Config config) {
    this.script = script;
    this.config = config;
  }

  /** Before any GPU was sought: all that rests on one is undecided. */
  Features withoutSearch() {
    return new Features() {
      @Override
      public Set<String> present() {
        return config.deviceNeeds().byFeature().isEmpty() ? config.features() : independent();
      }

      @Override
      public Truth beyondPresent(String name) {
        return restsOnDevice(name)
            ? Truth.undecided("no GPU was sought")
            : config.undecided().of(name);
      }
    };
  }

  /** A feature holds if any of these gives it. */
  Features with(List<? extends DeviceCandidate> candidates) {
    Set<String> present = independent();
    for (DeviceCandidate candidate : candidates) {
      Set<String> names = new HashSet<>(config.deviceNeeds().byFeature().keySet());
      if (candidate instanceof Device device) {
        names.addAll(device.features());
      }
      names.stream().filter(name -> gives(candidate, name).isYes()).forEach(present::add);
    }
    return new Features() {
      @Override
      public Set<String> present() {
        return present;
      }

      @Override
      public Truth beyondPresent(String name) {
        Truth any = config.undecided().of(name);
        for (DeviceCandidate candidate : candidates) {
          any = any.or(gives(candidate, name));
        }
        return any;
      }
    };
  }

  /** Whether any of the conditions names a feature that a GPU would give. */
  boolean askAboutDevices(Collection<Condition> conditions) throws ScriptException {
    for (Condition condition : conditions) {
      for (String name : condition.names()) {
        if (restsOnDevice(name)) {
          return true;
        }
      }
    }
    return false;
  }

  private Set<String> independent() {
    Set<String> features = new HashSet<>(config.features());
    features.removeAll(config.deviceNeeds().byFeature().keySet());
    return features;
  }

  private Truth gives(DeviceCandidate candidate, String name) {
    @Nullable List<String> needs = config.deviceNeeds().byFeature().get(name);
    if (needs != null) {
      return DeviceNeeds.hasAll(candidate, needs);
    }
    return restsOnDevice(name) ? candidate.has(name) : Truth.NO;
  }

  private boolean restsOnDevice(String name) {
    return config.deviceNeeds().byFeature().containsKey(name)
        || (Device.mayGive(name) && !isSuites(name) && getsDeviceFeatures());
  }

  private boolean isSuites(String feature) {
    return config.features().contains(feature) || config.declaredFeatures().contains(feature);
  }

  /**
   * Under lit, {@code gpu} is absent unless the config adds it, so a Python suite has to opt in.
   */
  private boolean getsDeviceFeatures() {
    if (config.origin() != Config.Origin.PYTHON || config.gpus().commandsPerGpu() != null) {
      return true;
    }
    for (Script.Step step : script.steps()) {
      if (step instanceof Script.Definition definition && definition.name().equals("%{gpu}")) {
        return false;
      }
    }
    return script.runs().stream()
        .anyMatch(run -> DeviceSubstitution.isUsedIn(run.command(), config.substitutions()));
  }
}
