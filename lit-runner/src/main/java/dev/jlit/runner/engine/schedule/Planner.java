package dev.jlit.runner.engine.schedule;

import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.run.Target;
import dev.jlit.runner.suite.config.Cell;
import dev.jlit.runner.suite.config.Config;
import dev.jlit.runner.suite.config.Substitution;
import dev.jlit.runner.suite.config.Suite;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.suite.discovery.Discovered;
import dev.jlit.runner.suite.discovery.Discovery;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.support.Message;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Discovers the tests of every cell, and adds what the caller's options say to their configs. */
final class Planner {
  /** The tests are in the order of their names, and a test's cells in the matrix's order. */
  record Plan(
      List<TestCase> tests,
      Map<String, Integer> parallelismGroups,
      Set<String> unreadParams,
      List<Message> emptyTargets) {}

  private final List<Target> targets;
  private final RunOptions options;

  private final Consumer<Message> messages;
  private final ProcessScope scope;

  private final List<TestCase> tests = new ArrayList<>();
  private final Map<String, Integer> groups = new HashMap<>();
  private final IdentityHashMap<Config, Config> extended = new IdentityHashMap<>();
  private final Set<String> unreadParams = new TreeSet<>();
  private final Set<Message> said = ConcurrentHashMap.newKeySet();
  private final Set<Message> emptyTargets = new LinkedHashSet<>();
  private final List<Discovered> discoveries = new ArrayList<>();

  Planner(
      List<Target> targets, RunOptions options, Consumer<Message> messages, ProcessScope scope) {

    this.targets = targets;
    this.options = options;

    this.messages = messages;
    this.scope = scope;
  }

  Plan plan() {
    for (Cell cell : Cell.crossProduct(options.matrix())) {
      Discovered found = discover(cell);
      unreadParams.addAll(found.unreadParams());
      Map<Cell, Set<Path>> suitesOfCell = new LinkedHashMap<>();
      for (Suite suite : found.suites()) {
        for (Cell own : cellsOf(suite, cell)) {
          suitesOfCell.computeIfAbsent(own, key -> new HashSet<>()).add(suite.execRoot());
        }
      }
      for (Map.Entry<Cell, Set<Path>> entry : suitesOfCell.entrySet()) {
        Cell own = entry.getKey();
        add(own.equals(cell) ? found : discover(own), own, entry.getValue());
      }
    }
    tests.sort(
        Comparator.comparing((TestCase test) -> test.id().suite()).thenComparing(TestCase::path));
    return new Plan(List.copyOf(tests), groups, unreadParams, List.copyOf(emptyTargets));
  }

  /** Ends what the configs have kept running for the tests. */
  void close() {
    for (Discovered found : discoveries) {
      found.close();
    }
  }

  /** Widens a cell of the caller's matrix by the suite's own, unless the caller set its params. */
  private List<Cell> cellsOf(Suite suite, Cell cell) {
    Map<String, List<String>> matrix = new LinkedHashMap<>();
    cell.params().forEach((param, value) -> matrix.put(param, List.of(value)));
    suite
        .config()
        .matrix()
        .forEach(
            (param, values) -> {
              if (!options.params().containsKey(param)) {
                matrix.putIfAbsent(param, values);
              }
            });
    return Cell.crossProduct(matrix);
  }

  private Discovered discover(Cell cell) {

    List<Path> paths = new ArrayList<>();
    for (Target target : targets) {
      paths.add(target.path());
    }
    Set<Message> saidForEarlierCells = Set.copyOf(said);
    Consumer<Message> fresh =
        message -> {
          said.add(message);
          if (!saidForEarlierCells.contains(message)) {
            messages.accept(message);
          }
        };
    Discovered found =
        Discovery.discover(paths, options.copy().params(cell.params()), fresh, scope);
    discoveries.add(found);
    emptyTargets.addAll(found.emptyTargets());
    return found;
  }

  private void add(Discovered found, Cell cell, Set<Path> execRoots) {
    groups.putAll(found.parallelismGroups());

    for (TestCase test : found.tests()) {
      if (execRoots.contains(test.suite().execRoot())) {
        Config config = extended.computeIfAbsent(test.config(), this::extend);
        tests.add(test.planned(config, cell, lastLine(test)));
      }
    }
  }

  private Config extend(Config config) {
    if (options.features().isEmpty() && options.substitutions().isEmpty()) {
      return config;
    }
    Set<String> features = new LinkedHashSet<>(config.features());
    features.addAll(options.features());
    List<Substitution> substitutions = new ArrayList<>();
    options
        .substitutions()
        .forEach((from, to) -> substitutions.add(Substitution.literal(from, to)));
    substitutions.addAll(config.substitutions());
    return config.with(features, substitutions);
  }

  private int lastLine(TestCase test) {
    int last = 0;
    for (Target target : targets) {
      if (target.lastLine() > 0 && names(options.folder().resolve(target.path()), test)) {
        last = Math.max(last, target.lastLine());
      }
    }
    return last;
  }

  private static boolean names(Path path, TestCase test) {
    if (Files.isDirectory(path)) {
      throw new JlitException("a line number needs a test file, but " + path + " is a folder");
    }
    return test.source().endsWith(String.valueOf(path.getFileName()))
        && (isSame(path, test.source()) || path.normalize().equals(test.execPath()));
  }

  private static boolean isSame(Path one, Path other) {
    return MachineLocks.nameOf(one).equals(MachineLocks.nameOf(other));
  }
}
