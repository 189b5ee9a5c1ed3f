package dev.jlit.runner.script;

import dev.jlit.runner.config.Config;
import dev.jlit.runner.device.Device;
import dev.jlit.runner.device.Inventory;
import dev.jlit.runner.process.DeviceDemand;
import dev.jlit.runner.support.JlitException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The GPUs that suit one test, and its features with theirs. None is sought until it asks. */
final class TestDevices implements Conditionals.Choice {
  private final Script script;
  private final Config config;

  TestDevices(Script script, Config config) {
    this.script = script;
    this.config = config;
  }

  @Override
  public boolean holds(Condition condition) throws ScriptException {
    return condition.holds(featuresFor(List.of(condition)));
  }

  /** The features by which to judge these conditions. */
  Set<String> featuresFor(List<Condition> conditions) throws ScriptException {
    if (!areAskedAbout(conditions)) {
      return config.features();
    }
    List<Device> suitable = suitable();
    return featuresWith(suitable.isEmpty() ? inventory().devices() : suitable);
  }

  /** Those that meet its REQUIRES and UNSUPPORTED, and are of the first such device's vendor. */
  List<Device> suitable() throws ScriptException {
    List<Device> suitable = new ArrayList<>();
    for (Device device : inventory().devices()) {
      if (script.whyUnsupported(featuresWith(List.of(device)), Set.of()) == null) {
        suitable.add(device);
      }
    }
    return Inventory.ofOneVendor(suitable);
  }

  /** Why its conditions rule it out, or null. */
  @Nullable String whyUnsupported() throws ScriptException {
    List<Condition> deciding = new ArrayList<>(script.requirements());
    deciding.addAll(script.exclusions());
    String why = script.whyUnsupported(featuresFor(deciding), config.limitToFeatures());
    return why != null && areAskedAbout(script.requirements()) ? why + inventory().summary() : why;
  }

  /** Why its commands cannot have their devices, or null. */
  @Nullable String whyUnmet(DeviceDemand demand) throws ScriptException {
    if (demand.isNone() || suitable().size() >= demand.count()) {
      return null;
    }
    return inventory().tooFewFor(demand.count());
  }

  private boolean areAskedAbout(List<Condition> conditions) throws ScriptException {
    for (Condition condition : conditions) {
      for (String name : condition.names()) {
        if (Device.mayGive(name) && !isSuites(name) && givesFeatures()) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * Under lit, {@code gpu} is absent unless the config adds it, so a Python suite has to opt in.
   */
  private boolean givesFeatures() throws ScriptException {
    if (config.origin() != Config.Origin.PYTHON || config.gpus().commandsPerGpu() != null) {
      return true;
    }
    for (Script.Step step : script.steps()) {
      if (step instanceof Script.Definition definition && definition.name().equals("%{gpu}")) {
        return false;
      }
    }
    for (Script.Run run : script.runs()) {
      String command = run.command();
      if (!DeviceSubstitution.apply(command, run.line(), config.substitutions()).equals(command)) {
        return true;
      }
    }
    return false;
  }

  private boolean isSuites(String feature) {
    return config.features().contains(feature) || config.declaredFeatures().contains(feature);
  }

  private Set<String> featuresWith(List<Device> devices) throws ScriptException {
    Set<String> features = new HashSet<>(config.features());
    for (Device device : givesFeatures() ? devices : List.<Device>of()) {
      device.features().stream().filter(name -> !isSuites(name)).forEach(features::add);
    }
    return features;
  }

  private Inventory inventory() throws ScriptException {
    try {
      return config.gpus().inventory();
    } catch (JlitException e) {
      throw new ScriptException(0, String.valueOf(e.getMessage()));
    }
  }
}
