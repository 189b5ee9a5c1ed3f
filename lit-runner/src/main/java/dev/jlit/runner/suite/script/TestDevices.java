package dev.jlit.runner.suite.script;

import dev.jlit.runner.os.gpu.Device;
import dev.jlit.runner.os.gpu.Inventory;
import dev.jlit.runner.os.gpu.Inventory.Suitable;
import dev.jlit.runner.os.process.DeviceDemand;
import dev.jlit.runner.suite.config.Config;
import dev.jlit.runner.suite.config.Refusal;
import dev.jlit.runner.suite.config.TestPaths;
import dev.jlit.runner.util.Truth;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Judges a test's conditions, and chooses its GPUs. None is sought until the test asks.
 *
 * <p>Lines are expanded before any is leased. So a test is offered only devices for which it has
 * the same lines and the same expectation, and its conditions hold whichever a command gets.
 */
final class TestDevices implements Conditionals.Choice {
  /** The test's lines, and the devices that they are right for; none if it can lease none. */
  private record Plan(Expansion lines, List<Device> devices) {}

  private final Script script;
  private final Config config;
  private final TestPaths paths;
  private final TestFeatures features;
  private @Nullable Expansion linesOnMachine;
  private @Nullable Plan plan;

  TestDevices(Script script, Config config, TestPaths paths) {
    this.script = script;
    this.config = config;
    this.paths = paths;
    this.features = new TestFeatures(script, config);
  }

  /** For a test that leases nothing. */
  @Override
  public boolean holds(Condition condition) throws ScriptException {
    return condition.holds(onMachine(List.of(condition)));
  }

  Expansion lines() {
    try {
      return linesVary() ? plan().lines() : linesOnMachine();
    } catch (ScriptException malformedCondition) {
      return linesOnMachine(); // Judging or running the test reports it.
    }
  }

  /** The devices that its commands may be given. */
  List<Device> offered() throws ScriptException {
    return lines().deviceDemand().isNone() ? List.of() : plan().devices();
  }

  boolean isExpectedToFail() throws ScriptException {
    List<Condition> conditions = script.expectedFailures();
    if (!features.askAboutDevices(conditions)) {
      return !conditions.isEmpty() && script.isExpectedToFail(features.withoutSearch());
    }
    List<Device> offered = offered();
    return script.isExpectedToFail(
        offered.isEmpty() ? onMachine(conditions) : features.with(offered));
  }

  /** Why its conditions rule it out, or null. Throws if that is undecided. */
  @Nullable Refusal whyUnsupported() throws ScriptException {
    List<Condition> deciding = new ArrayList<>(script.requirements());
    deciding.addAll(script.exclusions());
    Features judged = features.withoutSearch();
    boolean needsSearch = !script.isSupported(judged).isNo() && features.askAboutDevices(deciding);
    if (needsSearch) {
      Suitable suitable = suitable();
      if (suitable.devices().isEmpty() && suitable.doubt().isPresent()) {
        throw new ScriptException(0, suitable.doubt().get());
      }
      judged =
          features.with(
              suitable.devices().isEmpty()
                  ? inventory().candidates()
                  : suitable.devices().subList(0, 1));
    }
    String why = script.whyUnsupported(judged, config.limitToFeatures());
    if (why == null) {
      return null;
    }
    return needsSearch && features.askAboutDevices(script.requirements())
        ? Refusal.lackingGpu(why, inventory())
        : Refusal.unsupported(why);
  }

  /** Why its commands cannot have their devices, or null. Throws if that is undecided. */
  @Nullable Refusal whyUnmet() throws ScriptException {
    DeviceDemand demand = lines().deviceDemand();
    if (demand.isNone() || offered().size() >= demand.count()) {
      return null;
    }
    Suitable suitable = suitable();
    if (suitable.doubt().isPresent()) {
      throw new ScriptException(0, suitable.doubt().get());
    }
    return Refusal.tooFewGpus(demand.count(), inventory());
  }

  private Expansion linesOnMachine() {
    if (linesOnMachine == null) {
      linesOnMachine = Expander.expand(script, config, paths, this, false);
    }
    return linesOnMachine;
  }

  private boolean linesVary() throws ScriptException {
    return features.askAboutDevices(linesOnMachine().conditions());
  }

  private Plan plan() throws ScriptException {
    if (plan == null) {
      plan = choose(plansFor(suitable().devices()));
    }
    return plan;
  }

  /** The first that leases and has enough devices, or else one that falls short. */
  private Plan choose(Collection<Plan> plans) {
    Plan fallback = new Plan(linesOnMachine(), List.of());
    for (Plan each : plans) {
      int wanted = each.lines().deviceDemand().count();
      if (wanted > each.devices().size()) {
        fallback = each;
      } else if (wanted > 0) {
        return each;
      }
    }
    return fallback;
  }

  private Collection<Plan> plansFor(List<Device> devices) throws ScriptException {
    Map<List<Object>, Plan> plans = new LinkedHashMap<>();
    for (Device device : devices) {
      Features own = features.with(List.of(device));
      Expansion lines =
          linesVary()
              ? Expander.expand(script, config, paths, each -> each.holds(own), false)
              : linesOnMachine();
      Truth expectsFailure = script.expectsFailure(own);
      List<Object> outcome =
          List.of(
              device.vendor(),
              lines.runs().stream().map(ExpandedRun::escaped).toList(),
              expectsFailure.isYes(),
              expectsFailure.isNo());
      plans
          .computeIfAbsent(outcome, key -> new Plan(lines, new ArrayList<>()))
          .devices()
          .add(device);
    }
    return plans.values();
  }

  /** A command without a lease sees every device, so a feature holds if any has it. */
  private Features onMachine(List<Condition> conditions) throws ScriptException {
    if (!features.askAboutDevices(conditions)) {
      return features.withoutSearch();
    }
    List<Device> suitable = suitable().ofFirstVendor();
    return features.with(suitable.isEmpty() ? inventory().candidates() : suitable);
  }

  /** Those that meet its own conditions, and its folder's. */
  private Suitable suitable() throws ScriptException {
    return inventory()
        .suitable(
            each ->
                script
                    .isSupported(features.with(List.of(each)))
                    .and(config.deviceNeeds().areMetBy(each)));
  }

  private Inventory inventory() {
    return config.gpus().inventory();
  }
}
