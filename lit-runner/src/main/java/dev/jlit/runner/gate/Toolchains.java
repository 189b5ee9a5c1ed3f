package dev.jlit.runner.gate;

import dev.jlit.runner.config.Cell;
import dev.jlit.runner.config.Config;
import dev.jlit.runner.config.ScriptSettings;
import dev.jlit.runner.config.Substitution;
import dev.jlit.runner.config.Suite;
import dev.jlit.runner.config.TestCase;
import dev.jlit.runner.config.Tool;
import dev.jlit.runner.config.tools.Versions;
import dev.jlit.runner.process.Probes;
import dev.jlit.runner.process.ProcessScope;
import dev.jlit.runner.process.Programs;
import dev.jlit.runner.result.RunSetup;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.schedule.Session;
import dev.jlit.runner.shell.syntax.ShellParser;
import dev.jlit.runner.shell.syntax.Syntax;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.OneWord;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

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
  private final RunOptions options;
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
    this.options = run.options();
  }

  /** The suites with their cells. Cancelling {@code scope} ends the questions to programs. */
  List<RunSetup.SuiteSetup> describe(ProcessScope scope) {
    Map<List<Object>, RunSetup.SuiteSetup> suites = new LinkedHashMap<>();
    try (Probes probes = new Probes(scope)) {
      for (Group group : groups) {
        Suite suite = group.suite();
        String folder = suite.sourceRoot().toString();
        Cell cell = group.cell();
        suites
            .computeIfAbsent(
                List.of(suite.name(), folder),
                key -> new RunSetup.SuiteSetup(suite.name(), folder, new ArrayList<>()))
            .cells()
            .add(new RunSetup.CellSetup(cell.name(), cell.params(), versions(group, probes)));
      }
    }
    return List.copyOf(suites.values());
  }

  private Map<String, String> versions(Group group, Probes probes) {
    Map<String, String> versions = new LinkedHashMap<>();
    for (Config config : group.configs()) {
      for (Tool tool : config.tools()) {
        if (!tool.version().isEmpty()) {
          versions.putIfAbsent(tool.name(), tool.version());
        }
      }
    }
    Map<String, String> params = new TreeMap<>(options.params());
    params.putAll(group.cell().params());
    params.keySet().removeAll(versions.keySet());
    Set<String> programs = params.isEmpty() ? Set.of() : substitutedPrograms(group);
    params.forEach(
        (param, value) -> {
          String named = firstWord(value);
          for (String program : programs) {
            if (program.equals(named) || program.endsWith("/" + named)) {
              version(program, group, probes).ifPresent(found -> versions.put(param, found));
            }
          }
        });
    return versions;
  }

  /**
   * The programs that tests start through a substitution. Only these are asked for a version: a
   * param's value may be the name of some program by chance, as in {@code mode=halt}.
   */
  private Set<String> substitutedPrograms(Group group) {
    Set<String> words = new HashSet<>();
    for (TestCase test : group.tests()) {
      for (String run : sources.runs(test.source())) {
        addCommandNames(run, words);
      }
    }
    Set<String> programs = new TreeSet<>();
    for (String word : words) {
      String program = firstWord(substitute(word, group.suite().config()));
      if (!program.isEmpty() && !program.equals(word)) {
        programs.add(program);
      }
    }
    return programs;
  }

  private static void addCommandNames(String run, Set<String> names) {
    try {
      for (Syntax.Pipeline pipeline : ShellParser.parse(run)) {
        pipeline.commands().forEach(command -> names.add(command.name()));
      }
    } catch (Syntax.SyntaxException onlyForBash) {
      // Its programs go without a version.
    }
  }

  private static String substitute(String word, Config config) {
    String text = word;
    try {
      for (Substitution substitution : config.substitutions()) {
        text = substitution.apply(text);
      }
      return text;
    } catch (JlitException missingTool) {
      return word;
    }
  }

  private static String firstWord(String text) {
    return OneWord.reveal(text.strip().split(" ", 2)[0]);
  }

  private Optional<String> version(String program, Group group, Probes probes) {
    Map<String, String> environment = group.suite().config().environment();
    try {
      return Programs.find(program, Programs.pathVariable(environment), options.folder())
          .map(path -> List.of(path.toString(), "--version"))
          .map(
              argv ->
                  Versions.read(
                      new File(program).getName(),
                      probes.start(argv, options.folder(), environment).await()))
          .filter(version -> !version.isEmpty());
    } catch (JlitException noAnswer) {
      // The version is only a label; the tests will show what is wrong with the program.
      return Optional.empty();
    }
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
              String.valueOf(config.unsupported()),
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
