package dev.jlit.runner.rewrite.generate;

import dev.jlit.filecheck.Check.Kind;
import dev.jlit.runner.rewrite.generate.SharedRows.OutputRow;
import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import dev.jlit.runner.suite.script.DirectiveLine;
import dev.jlit.runner.suite.script.TestDocument;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Writes our own checks, each function's between two markers above its definition. */
final class OwnLayout {
  static final String ROWS = "(output)";
  private static final String TARGET = "(target)";
  private static final String UNUSED = "(prefixes without checks)";

  private final TestDocument text;
  private final Outputs outputs;
  private final Purpose purpose;
  private final String lead;
  private final Map<String, MarkedRegion> regions;
  private final Map<String, List<CheckBlock>> blocks = new LinkedHashMap<>();

  /** The directives outside the regions. */
  private final Map<Integer, DirectiveLine> handWritten;

  OwnLayout(TestDocument text, Outputs outputs, Purpose purpose) throws RefusedUpdateException {
    this.text = text;
    this.outputs = outputs;
    this.purpose = purpose;
    lead = text.lead();
    regions = MarkedRegion.in(text, outputs);
    regions.values().forEach(region -> text.remove(region.start(), region.end()));
    handWritten = new LinkedHashMap<>(text.checks());
    handWritten.keySet().removeIf(text::isRemoved);
  }

  /** The prefixes under which a person has written that something must be there. */
  Set<String> handWrittenPrefixes() {
    Set<String> prefixes = new HashSet<>();
    for (DirectiveLine check : handWritten.values()) {
      if (check.kind() != Kind.NOT) {
        prefixes.add(check.prefix());
      }
    }
    return prefixes;
  }

  /** Edits the text to check these calls, and returns the blocks that it wrote. */
  List<CheckBlock> write(List<CheckedOutput> calls) throws IOException, RefusedUpdateException {
    Map<String, Map<CheckedOutput, List<Expectation>>> bodies = new LinkedHashMap<>();
    Map<String, Map<CheckedOutput, List<OutputRow>>> rows = new LinkedHashMap<>();
    Map<CheckedOutput, List<Expectation>> targets = new LinkedHashMap<>();
    Set<String> byHand = handWrittenPrefixes();
    Set<String> labelled = handWrittenLabels();
    FunctionOrder placement = new FunctionOrder();
    for (CheckedOutput call : calls) {
      Wildcards wildcards = new Wildcards(call.recording().test(), List.of());
      if (call.functions().isEmpty()) {
        List<OutputRow> jobs = DriverChecks.of(call, wildcards);
        under(rows, ROWS).put(call, jobs.isEmpty() ? LineChecks.of(call, wildcards) : jobs);
        continue;
      }
      CodeChecks code =
          new CodeChecks(
              call,
              wildcards,
              title -> call.prefixes().stream().anyMatch(p -> labelled.contains(p + " " + title)));
      if (call.prefixes().stream().noneMatch(byHand::contains)) {
        code.target().ifPresent(target -> targets.put(call, List.of(target)));
      }
      code.functions().forEach((title, checks) -> under(bodies, title).put(call, checks));
      code.data().forEach((title, some) -> under(rows, title).put(call, some));
      placement.follow(code.titles());
    }
    for (String title : placement.order()) {
      blocks.put(title, choose(title, under(bodies, title)));
    }
    blocks.put(TARGET, targetBlocks(targets));
    for (Map.Entry<String, Map<CheckedOutput, List<OutputRow>>> some : rows.entrySet()) {
      blocks.put(some.getKey(), SharedRows.deal(outputs, some.getValue()));
    }
    refuseLosses();
    place(placement);
    return blocks.values().stream().flatMap(List::stream).toList();
  }

  private static <T> Map<CheckedOutput, T> under(
      Map<String, Map<CheckedOutput, T>> byTitle, String title) {
    return byTitle.computeIfAbsent(title, absent -> new LinkedHashMap<>());
  }

  /** Each as its prefix and its function, which is left to the person who wrote it. */
  private Set<String> handWrittenLabels() {
    Set<String> labelled = new HashSet<>();
    for (DirectiveLine check : handWritten.values()) {
      if (check.kind() == Kind.LABEL) {
        labelled.add(check.prefix() + " " + OldBlock.nameIn(check.pattern()));
      }
    }
    return labelled;
  }

  private List<CheckBlock> choose(String title, Map<CheckedOutput, List<Expectation>> bodies)
      throws IOException, RefusedUpdateException {
    List<CheckBlock> chosen = new ArrayList<>();
    for (CheckBlock block :
        new PrefixChoice(outputs, title, bodies, region(title).generated(), CheckStyle.OWN)
            .blocks(bodies.keySet())) {
      List<Expectation> fresh =
          bodies.getOrDefault(outputs.usersOf(block.prefix()).get(0), List.of());
      chosen.add(new CheckBlock(block.prefix(), KeptEdits.in(fresh, block.lines())));
    }
    return chosen;
  }

  /** RUN lines for two targets may share all their prefixes, to say that the code is the same. */
  private List<CheckBlock> targetBlocks(Map<CheckedOutput, List<Expectation>> targets)
      throws IOException {
    try {
      return choose(TARGET, targets);
    } catch (RefusedUpdateException onPurpose) {
      return List.of();
    }
  }

  private MarkedRegion region(String title) {
    return regions.getOrDefault(title, MarkedRegion.empty());
  }

  private void refuseLosses() throws RefusedUpdateException {
    for (Map.Entry<String, MarkedRegion> region : regions.entrySet()) {
      // What no function needs any longer is no loss.
      if (region.getKey().equals(UNUSED) || CodeChecks.isData(region.getKey())) {
        continue;
      }
      Set<CheckedOutput> lost = new LinkedHashSet<>();
      region.getValue().generated().keySet().forEach(p -> lost.addAll(outputs.usersOf(p)));
      for (CheckBlock block : blocks.getOrDefault(region.getKey(), List.of())) {
        outputs.usersOf(block.prefix()).forEach(lost::remove);
      }
      if (!lost.isEmpty()) {
        String what = region.getKey().equals(ROWS) ? "what was checked" : region.getKey();
        purpose.allowLoss(what, lost.iterator().next().place());
      }
    }
  }

  private void place(FunctionOrder placement) {
    SourceMap source = new SourceMap(text);
    Map<String, Integer> places =
        placement.places(
            title -> {
              int line = source.take(title.split(" ", 2)[0]);
              int old = region(title).start();
              return old >= 0 || line < 0 ? old : source.above(line);
            },
            text.size());
    places.put(ROWS, regions.containsKey(ROWS) ? region(ROWS).start() : text.size());
    List<CheckBlock> unused = unusedPrefixes();
    // Anywhere later, its match would cut short the reach of a NOT.
    int limit = places.values().stream().min(Integer::compare).orElseThrow();
    limit = Math.min(limit, handWritten.keySet().stream().findFirst().orElse(limit));
    int first = regions.values().stream().map(MarkedRegion::start).reduce(limit, Math::min);
    Map<String, Integer> all = new LinkedHashMap<>();
    all.put(UNUSED, first);
    int previous = oldPlace(TARGET, first, limit, first);
    all.put(TARGET, previous);
    all.put(CodeChecks.BEFORE_ALL, oldPlace(CodeChecks.BEFORE_ALL, previous, limit, limit));
    previous = limit;
    for (String title : placement.order()) {
      int at = places.getOrDefault(title, limit);
      all.put(CodeChecks.before(title), oldPlace(CodeChecks.before(title), previous, at, at));
      all.put(title, at);
      previous = at;
    }
    all.put(ROWS, places.getOrDefault(ROWS, text.size()));
    all.put(
        CodeChecks.AFTER_ALL, oldPlace(CodeChecks.AFTER_ALL, previous, text.size(), text.size()));
    regions.forEach((title, region) -> all.putIfAbsent(title, region.start()));
    blocks.put(UNUSED, unused);
    CheckWriter writer = new CheckWriter(outputs, List.of());
    all.forEach((title, at) -> insert(title, at, blocks.getOrDefault(title, List.of()), writer));
  }

  /** A region stays where it is, as long as that keeps the order of the output. */
  private int oldPlace(String title, int earliest, int latest, int otherwise) {
    int old = region(title).start();
    return old >= earliest && old <= latest ? old : otherwise;
  }

  private List<CheckBlock> unusedPrefixes() {
    Set<String> unused = new TreeSet<>(outputs.prefixesThatNeedChecks());
    handWritten.values().forEach(check -> unused.remove(check.prefix()));
    blocks.values().forEach(some -> some.forEach(block -> unused.remove(block.prefix())));
    List<Expectation> start =
        List.of(Expectation.of(Kind.PLAIN, "", List.of(CheckPart.regex("^"))));
    return unused.stream().map(prefix -> new CheckBlock(prefix, start)).toList();
  }

  private void insert(String title, int index, List<CheckBlock> some, CheckWriter writer) {
    List<String> checks = new ArrayList<>();
    some.forEach(block -> checks.addAll(writer.write(lead, block)));
    boolean isNew = !checks.isEmpty() && !regions.containsKey(title);
    if (isNew && index == text.size() && !text.line(index - 1).isBlank()) {
      text.insert(index, List.of(""));
    }
    text.insert(index, region(title).with(lead, title, checks));
  }
}
