package dev.jlit.runner.rewrite.generate;

import dev.jlit.filecheck.Check.Kind;
import dev.jlit.runner.rewrite.generate.SharedRows.OutputRow;
import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import dev.jlit.runner.suite.script.DirectiveLine;
import dev.jlit.runner.suite.script.TestDocument;
import dev.jlit.runner.toolchain.functions.FunctionText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes our own checks, each function's between two markers above its definition. */
final class OwnLayout {
  static final String ROWS = "(output)";
  private static final String TARGET = "(target)";
  private static final Pattern TARGET_LINE =
      Pattern.compile("(?m)^[ \t]*((?:\\.target|\\.amdgcn_target|target triple =) .*)");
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
    Map<CheckedOutput, List<OutputRow>> rows = new LinkedHashMap<>();
    Map<CheckedOutput, List<Expectation>> targets = new LinkedHashMap<>();
    Set<String> byHand = handWrittenPrefixes();
    FunctionOrder placement = new FunctionOrder();
    for (CheckedOutput call : calls) {
      Wildcards wildcards = new Wildcards(call.recording().test(), List.of());
      List<String> titles = new ArrayList<>();
      Matcher target = TARGET_LINE.matcher(call.text());
      if (!call.functions().isEmpty()
          && target.find()
          && call.prefixes().stream().noneMatch(byHand::contains)) {
        targets.put(
            call, List.of(Expectation.quoting(Kind.PLAIN, target.group(1).strip()).toEndOfLine()));
      }
      for (FunctionText function : call.functions()) {
        String title = title(wildcards.symbol(function.name()));
        // One output may hold the code for several devices.
        for (int n = 2; bodies.getOrDefault(title, Map.of()).containsKey(call); n++) {
          title = title(wildcards.symbol(function.name())) + " " + n;
        }
        titles.add(title);
        bodies
            .computeIfAbsent(title, absent -> new LinkedHashMap<>())
            .put(call, wildcards.apply(checks(function)));
      }
      placement.follow(titles);
      if (titles.isEmpty()) {
        List<OutputRow> jobs = DriverChecks.of(call, wildcards);
        rows.put(call, jobs.isEmpty() ? LineChecks.of(call, wildcards) : jobs);
      }
    }
    chooseForFunctions(placement.order(), bodies);
    blocks.put(TARGET, targetBlocks(targets));
    blocks.put(ROWS, SharedRows.deal(outputs, rows));
    refuseLosses();
    place(placement);
    return blocks.values().stream().flatMap(List::stream).toList();
  }

  /** A function that has a hand-written label is left to that. */
  private void chooseForFunctions(
      List<String> titles, Map<String, Map<CheckedOutput, List<Expectation>>> bodies)
      throws IOException, RefusedUpdateException {
    Set<String> labelled = new HashSet<>();
    for (DirectiveLine check : handWritten.values()) {
      if (check.kind() == Kind.LABEL) {
        labelled.add(check.prefix() + " " + OldBlock.nameIn(check.pattern()));
      }
    }
    for (String title : titles) {
      Map<CheckedOutput, List<Expectation>> own = bodies.getOrDefault(title, new LinkedHashMap<>());
      own.keySet()
          .removeIf(
              call -> call.prefixes().stream().anyMatch(p -> labelled.contains(p + " " + title)));
      PrefixChoice choice =
          new PrefixChoice(outputs, title, own, region(title).generated(), CheckStyle.OWN);
      blocks.put(title, choice.blocks(own.keySet()));
    }
  }

  /** RUN lines for two targets may share all their prefixes, to say that the code is the same. */
  private List<CheckBlock> targetBlocks(Map<CheckedOutput, List<Expectation>> targets)
      throws IOException {
    try {
      return new PrefixChoice(outputs, TARGET, targets, region(TARGET).generated(), CheckStyle.OWN)
          .blocks(targets.keySet());
    } catch (RefusedUpdateException onPurpose) {
      return List.of();
    }
  }

  private static List<Expectation> checks(FunctionText function) {
    return function.language() == FunctionText.Language.IR
        ? IrChecks.of(function, List.of(), CheckStyle.OWN)
        : AssemblyChecks.own(function);
  }

  /** A marker must hold nothing that lit or FileCheck would act on. */
  private static String title(String symbol) {
    return symbol.replace("END.", "END_").replaceAll("[^\\w.$@?-]+", "_");
  }

  private MarkedRegion region(String title) {
    return regions.getOrDefault(title, MarkedRegion.empty());
  }

  private void refuseLosses() throws RefusedUpdateException {
    for (Map.Entry<String, MarkedRegion> region : regions.entrySet()) {
      Set<CheckedOutput> lost = new LinkedHashSet<>();
      region.getValue().generated().keySet().forEach(p -> lost.addAll(outputs.usersOf(p)));
      for (CheckBlock block : blocks.getOrDefault(region.getKey(), List.of())) {
        outputs.usersOf(block.prefix()).forEach(lost::remove);
      }
      if (!lost.isEmpty() && !region.getKey().equals(UNUSED)) {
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
              int line = source.take(title);
              int old = region(title).start();
              return old >= 0 || line < 0 ? old : source.above(line);
            },
            text.size());
    places.put(ROWS, regions.containsKey(ROWS) ? region(ROWS).start() : text.size());
    List<CheckBlock> unused = unusedPrefixes();
    // Anywhere later, its match would cut short the reach of a NOT.
    int first = places.values().stream().min(Integer::compare).orElseThrow();
    first = Math.min(first, handWritten.keySet().stream().findFirst().orElse(first));
    for (MarkedRegion region : regions.values()) {
      first = Math.min(first, region.start());
    }
    CheckWriter writer = new CheckWriter(outputs, List.of());
    insert(UNUSED, first, unused, writer);
    insert(TARGET, first, blocks.getOrDefault(TARGET, List.of()), writer);
    places.forEach((title, at) -> insert(title, at, blocks.getOrDefault(title, List.of()), writer));
    regions.forEach(
        (title, region) -> {
          if (!places.containsKey(title) && !title.equals(UNUSED) && !title.equals(TARGET)) {
            insert(title, region.start(), List.of(), writer);
          }
        });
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
