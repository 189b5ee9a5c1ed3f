package dev.jlit.runner.rewrite.generate;

import dev.jlit.filecheck.Check.Kind;
import dev.jlit.runner.rewrite.generate.SharedRows.OutputRow;
import dev.jlit.runner.toolchain.Diagnostic;
import dev.jlit.runner.toolchain.functions.Definition;
import dev.jlit.runner.toolchain.functions.Definition.Place;
import dev.jlit.runner.toolchain.functions.Dialect;
import dev.jlit.runner.toolchain.functions.FunctionText;
import dev.jlit.runner.toolchain.functions.Names.Name;
import dev.jlit.runner.toolchain.functions.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Our own checks for an output that has functions: theirs, and those of what they depend on. */
final class CodeChecks {
  static final String BEFORE_ALL = "(before the functions)";
  static final String AFTER_ALL = "(after the functions)";
  private static final Pattern TARGET =
      Pattern.compile("[ \t]*(?:\\.target|\\.amdgcn_target|target triple =) .*");

  /** A name in one module, which starts at this line. */
  private record Key(int module, String name) {}

  /** A definition whose checks are still to be made, and the function that needed it first. */
  private record Need(Definition definition, Dialect dialect, String user) {}

  private record Row(Span span, boolean ordered, List<Expectation> checks) {}

  private final List<String> lines;
  private final Wildcards wildcards;

  /** The titles of all functions, by the lines of their headings. */
  private final NavigableMap<Integer, String> titles = new TreeMap<>();

  private final BitSet inFunctions = new BitSet();
  private final BitSet defining = new BitSet();
  private final NavigableSet<Integer> modules = new TreeSet<>(Set.of(0));
  private final Map<Dialect, Optional<String>> markers = new HashMap<>();
  private final Map<Key, List<Definition>> definitions = new HashMap<>();
  private final Map<Key, String> variables = new HashMap<>();
  private final Map<String, Integer> variableCounts = new HashMap<>();
  private final Set<Definition> reached = new HashSet<>();
  private final Queue<Need> needs = new ArrayDeque<>();
  private final List<Row> rows = new ArrayList<>();
  private final Map<String, List<Expectation>> functions = new LinkedHashMap<>();
  private Optional<Expectation> target = Optional.empty();

  /** The functions whose titles are {@code byHand} get no checks. */
  CodeChecks(CheckedOutput call, Wildcards wildcards, Predicate<String> byHand) {
    this.wildcards = wildcards;
    lines = call.text().lines().toList();
    Map<String, Integer> counts = new HashMap<>();
    for (FunctionText function : call.functions()) {
      // One output may hold the code for several devices.
      String title = title(wildcards.symbol(function.name()));
      int count = counts.merge(title, 1, Integer::sum);
      titles.put(function.start(), count == 1 ? title : title + " " + count);
      Span extent = function.language().dialect().extent(lines, function);
      inFunctions.set(extent.start(), extent.end());
    }
    call.functions().stream().map(f -> f.language().dialect()).distinct().forEach(this::read);
    for (FunctionText function : call.functions()) {
      String title = titles.getOrDefault(function.start(), "");
      if (!byHand.test(title)) {
        WholeLines checks = checks(function.language().dialect(), function.start(), title);
        functions.put(title, wildcards.apply(checks.function(function)));
      }
      while (!needs.isEmpty()) {
        meet(needs.remove());
      }
    }
    addTargetAndDiagnostics();
  }

  /** The title of the checks that stand between a function and the one before it. */
  static String before(String function) {
    return "(before " + function + ")";
  }

  static boolean isData(String title) {
    return title.startsWith("(before ") || title.equals(AFTER_ALL);
  }

  /** In the order of the output. */
  List<String> titles() {
    return List.copyOf(titles.values());
  }

  Map<String, List<Expectation>> functions() {
    return functions;
  }

  Optional<Expectation> target() {
    return target;
  }

  /** What the functions depend on, by the title of the stretch of output that holds it. */
  Map<String, List<OutputRow>> data() {
    // A definition that may change places comes after the one that binds its variable.
    NavigableSet<Integer> fixed = new TreeSet<>(titles.keySet());
    rows.stream().filter(Row::ordered).forEach(row -> fixed.add(row.span().start()));
    List<Row> sorted = new ArrayList<>(rows);
    sorted.sort(
        Comparator.comparing(
                (Row row) -> fixed.floor(row.span().start()),
                Comparator.nullsFirst(Comparator.<Integer>naturalOrder()))
            .thenComparing(row -> !row.ordered()));
    Map<String, List<OutputRow>> data = new LinkedHashMap<>();
    for (Row row : sorted) {
      Map.Entry<Integer, String> next = titles.higherEntry(row.span().start());
      String title =
          next == null
              ? AFTER_ALL
              : next.getKey().equals(titles.firstKey()) ? BEFORE_ALL : before(next.getValue());
      data.computeIfAbsent(title, absent -> new ArrayList<>()).add(new OutputRow(row.checks()));
    }
    return data;
  }

  /** A marker must hold nothing that lit or FileCheck would act on. */
  private static String title(String symbol) {
    return symbol.replace("END.", "END_").replaceAll("[^\\w.$@?-]+", "_");
  }

  private void read(Dialect dialect) {
    markers.put(dialect, dialect.commentMarker(lines));
    List<String> outside = new ArrayList<>(lines);
    inFunctions.stream().forEach(i -> outside.set(i, ""));
    for (int i = 0; i < outside.size(); i++) {
      if (dialect.startsModule(outside.get(i))) {
        modules.add(i);
      }
    }
    for (Definition definition : dialect.definitions(outside)) {
      defining.set(definition.span().start(), definition.span().end());
      Key key = key(definition.span().start(), definition.key().orElse(""));
      definitions.computeIfAbsent(key, absent -> new ArrayList<>()).add(definition);
      Integer function = titles.ceilingKey(key.module());
      boolean hasFunctions = function != null && key(function, key.name()).equals(key);
      if (definition.key().isEmpty() || !hasFunctions) {
        reached.add(definition);
        needs.add(new Need(definition, dialect, "module"));
      }
    }
  }

  private Key key(int line, String name) {
    return new Key(modules.headSet(line, true).last(), name);
  }

  private WholeLines checks(Dialect dialect, int line, String user) {
    return new WholeLines(
        lines,
        dialect,
        markers.getOrDefault(dialect, Optional.empty()),
        name -> use(key(line, name.key()), name, dialect, user));
  }

  /** A variable is named after its first user, so that other functions do not bear on the name. */
  private Optional<String> use(Key key, Name name, Dialect dialect, String user) {
    List<Definition> found = definitions.getOrDefault(key, List.of());
    found.stream().filter(reached::add).forEach(one -> needs.add(new Need(one, dialect, user)));
    if (found.isEmpty() || !name.isMadeUp()) {
      return Optional.empty();
    }
    return Optional.of(variables.computeIfAbsent(key, absent -> newVariable(name, user)));
  }

  private String newVariable(Name name, String user) {
    String role = name.kind().role().isEmpty() ? "NAME" : name.kind().role();
    String owner = "_" + SourceMap.sourceName(user).replaceAll("\\W", "_");
    int count = variableCounts.merge(role + owner, 1, Integer::sum);
    return "$" + role + (count == 1 ? "" : count) + owner;
  }

  private void meet(Need need) {
    Definition definition = need.definition();
    boolean ordered = definition.place() == Place.ORDERED;
    List<Expectation> checks =
        checks(need.dialect(), definition.span().start(), need.user())
            .definition(
                ordered ? Kind.PLAIN : Kind.DAG, definition.span(), definition.identifying());
    // A path's length shows in its constant's size. What either kind depends on is still checked.
    boolean isPath =
        definition.key().isPresent()
            && checks.stream().anyMatch(check -> wildcards.holdsOwnFolder(check.actual()));
    if (definition.place() != Place.ANYWHERE && !isPath) {
      checks =
          definition.key().isPresent() ? Wildcards.inConstant(checks) : wildcards.apply(checks);
      rows.add(new Row(definition.span(), ordered, checks));
    }
  }

  /** With checks for the messages beside the code, an update can tell a new one. */
  private void addTargetAndDiagnostics() {
    boolean seeksTarget = true;
    boolean diagnosed = false;
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      if (inFunctions.get(i) || defining.get(i)) {
        continue;
      }
      boolean isTarget = seeksTarget && TARGET.matcher(line).matches();
      seeksTarget &= !isTarget;
      if (isTarget && !diagnosed) {
        target = Optional.of(WholeLines.of(Kind.PLAIN, line));
      } else if (isTarget || isDiagnostic(line)) {
        diagnosed = true;
        List<Expectation> checks = wildcards.apply(List.of(WholeLines.of(Kind.PLAIN, line)));
        rows.add(new Row(Span.line(i), true, checks));
      }
    }
  }

  /** In code, the word may also stand in an instruction, a label or a string. */
  static boolean isDiagnostic(String line) {
    return line.matches("\\S.*: +\\S.*")
        && !line.matches("\\S+: +(?:#|;|//).*|name: .*")
        && Diagnostic.isErrorOrWarning(line)
        && Diagnostic.in(line)
            .filter(
                found -> line.chars().limit(found.start()).filter(c -> c == '"').count() % 2 == 0)
            .isPresent();
  }
}
