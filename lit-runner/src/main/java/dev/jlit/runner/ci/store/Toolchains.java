package dev.jlit.runner.ci.store;

import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.os.process.Probes;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.result.RunSetup;
import dev.jlit.runner.suite.config.Cell;
import dev.jlit.runner.suite.config.Config;
import dev.jlit.runner.suite.config.ScriptSettings;
import dev.jlit.runner.suite.config.Substitution;
import dev.jlit.runner.suite.config.Suite;
import dev.jlit.runner.suite.config.TestCase;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Works out which tools each cell of a run has, and whether the cells differ at all. */
final class Toolchains {

  /** The tests of one suite in one cell. */
  private record Group(Suite suite, Cell cell, List<TestCase> tests) {
    Collection<Config> configs() {
      Set<Config> distinct = Collections.newSetFromMap(new IdentityHashMap<>());
      List<Config> configs = new ArrayList<>();
      for (TestCase test : tests) {
        if (distinct.add(test.config())) {
          configs.add(test.config());
        }
      }
      return configs;
    }
  }

  private final Collection<Group> groups;
  private final Sources sources;
  private final Session run;
  private final Map<String, Boolean> mentioned = new HashMap<>();

  Toolchains(Session run, Sources sources) {
    Map<List<Object>, Group> byPlace = new LinkedHashMap<>();
    for (TestCase test : run.discovered()) {
      Suite suite = test.suite();
      byPlace
          .computeIfAbsent(
              List.of(suite.name(), suite.sourceRoot(), test.id().cell()),
              place -> new Group(suite, test.cell(), new ArrayList<>()))
          .tests()
          .add(test);
    }
    this.groups = byPlace.values();
    this.sources = sources;
    this.run = run;
  }

  /** The suites with their cells. Cancelling {@code scope} ends the questions to programs. */
  List<RunSetup.SuiteSetup> describe(ProcessScope scope) {
    Map<List<Object>, RunSetup.SuiteSetup> suites = new LinkedHashMap<>();
    try (Probes probes = new Probes(scope)) {
      // All the questions are put before the first answer is awaited.
      List<ToolVersions> asked =
          groups.stream().map(group -> new ToolVersions(group.tests(), run, probes)).toList();
      Iterator<ToolVersions> versions = asked.iterator();
      for (Group group : groups) {
        Suite suite = group.suite();
        String folder = suite.sourceRoot().toString();
        Cell cell = group.cell();
        suites
            .computeIfAbsent(
                List.of(suite.name(), folder),
                key -> new RunSetup.SuiteSetup(suite.name(), folder, new ArrayList<>()))
            .cells()
            .add(new RunSetup.CellSetup(cell.name(), cell.params(), versions.next().await()));
      }
    }
    return List.copyOf(suites.values());
  }

  /** A warning for each param of the matrix whose value makes no difference to any config. */
  List<String> idleParams() {
    Map<String, Set<String>> values = new LinkedHashMap<>();
    Map<List<Object>, List<Object>> settingsWithout = new HashMap<>();
    Set<String> effective = new HashSet<>();
    for (Group group : groups) {
      for (Map.Entry<String, String> param : group.cell().params().entrySet()) {
        values.computeIfAbsent(param.getKey(), name -> new HashSet<>()).add(param.getValue());
        Map<String, String> others = new HashMap<>(group.cell().params());
        others.remove(param.getKey());
        List<Object> settings = settings(group);
        List<Object> place = List.of(group.suite().sourceRoot(), param.getKey(), others);
        if (!settings.equals(settingsWithout.computeIfAbsent(place, first -> settings))) {
          effective.add(param.getKey());
        }
      }
    }
    return values.entrySet().stream()
        .filter(param -> param.getValue().size() > 1 && !effective.contains(param.getKey()))
        .map(
            param ->
                "nothing depends on the param '%s', so its cells all test the same thing"
                    .formatted(param.getKey()))
        .toList();
  }

  /** All that a group's configs say, in a form that can be compared. */
  private List<Object> settings(Group group) {
    List<Object> settings = new ArrayList<>();
    settings.add(group.suite().name());
    settings.add(group.suite().execRoot());
    group.tests().forEach(test -> settings.add(test.id().path()));
    for (Config config : group.configs()) {
      List<Substitution> substitutions = new ArrayList<>(config.substitutions());
      ScriptSettings shell = config.script();
      if (shell != null) {
        substitutions.addAll(shell.extraSubstitutions());
        settings.add(List.of(shell.external(), shell.preamble()));
      } else {
        settings.add(config.format());
      }
      if (config.origin() == Config.Origin.TOML) {
        // lit.toml makes a substitution of every param, be it used or not.
        substitutions.removeIf(each -> isUnusedParam(each.pattern(), group.cell(), config));
      }
      substitutions.forEach(each -> settings.add(List.of(each.pattern(), each.replacement())));
      settings.addAll(
          Arrays.asList(
              config.environment(),
              config.features(),
              config.limitToFeatures(),
              String.valueOf(config.refusal()),
              String.valueOf(config.retries()),
              config.pipefail(),
              config.timeoutSeconds(),
              config.externalTools()));
    }
    return settings;
  }

  private boolean isUnusedParam(String pattern, Cell cell, Config config) {
    return cell.params().keySet().stream().anyMatch(param -> pattern.equals("%{" + param + "}"))
        && config.substitutions().stream().noneMatch(each -> each.replacement().contains(pattern))
        && !mentioned.computeIfAbsent(pattern, sources::mention);
  }
}
