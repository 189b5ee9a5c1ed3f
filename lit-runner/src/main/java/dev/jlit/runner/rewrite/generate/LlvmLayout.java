package dev.jlit.runner.rewrite.generate;

import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import dev.jlit.runner.suite.script.DirectiveLine;
import dev.jlit.runner.suite.script.TestDocument;
import dev.jlit.runner.toolchain.functions.FunctionText;
import dev.jlit.runner.toolchain.functions.FunctionText.Language;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Rewrites, where they stand, the blocks of a test that one of LLVM's scripts wrote. */
final class LlvmLayout {
  /** Blocks that go above a line, with a divider between each two, and after the last if closed. */
  private record Placed(String lead, List<CheckBlock> blocks, String divider, boolean closed) {}

  private final TestDocument text;
  private final Outputs outputs;
  private final CheckStyle style;
  private final Purpose purpose;
  private final Wildcards wildcards;
  private final LineFilter filter;
  private final Predicate<String> selected;
  private final UnusedPrefixes unused;
  private final Map<String, Map<CheckedOutput, FunctionText>> functions = new LinkedHashMap<>();
  private final Map<String, List<OldBlock>> old = new LinkedHashMap<>();
  private final Map<CheckedOutput, AccessTypes> accessTypes = new HashMap<>();
  private final SortedMap<Integer, List<Placed>> placed = new TreeMap<>();

  LlvmLayout(TestDocument text, Outputs outputs, CheckStyle style, Purpose purpose)
      throws RefusedUpdateException {
    this.text = text;
    this.outputs = outputs;
    this.style = style;
    this.purpose = purpose;
    wildcards = new Wildcards(outputs.all().get(0).recording().test(), style.replacements());
    filter = style.filter();
    selected = style.selection();
    unused = new UnusedPrefixes(text);
  }

  /** Edits the text, and returns the blocks that it wrote. */
  List<CheckBlock> write() throws IOException, RefusedUpdateException {
    for (OldBlock block : OldBlock.in(text, style, filter)) {
      if (!outputs.usersOf(block.prefix()).isEmpty()) {
        old.computeIfAbsent(block.name(), absent -> new ArrayList<>()).add(block);
      }
    }
    for (CheckedOutput output : outputs.all()) {
      for (FunctionText function : output.functions()) {
        functions
            .computeIfAbsent(labelName(function), absent -> new LinkedHashMap<>())
            .putIfAbsent(output, function);
      }
    }
    for (List<OldBlock> blocks : old.values()) {
      boolean once = blocks.stream().map(OldBlock::prefix).distinct().count() == blocks.size();
      boolean enabled = blocks.stream().noneMatch(b -> style.disables(b.start(), b.end()));
      boolean asked = selected.test(blocks.get(0).name());
      boolean generated = blocks.stream().allMatch(OldBlock::generated) && !isData(blocks.get(0));
      if (once && enabled && asked && generated) {
        rewrite(blocks);
      }
    }
    if (purpose == Purpose.GENERATE) {
      addNewFunctions();
    }
    List<CheckBlock> all = new ArrayList<>();
    placed.values().forEach(here -> here.forEach(at -> all.addAll(at.blocks())));
    CheckWriter writer = new CheckWriter(outputs, all);
    text.checks().entrySet().stream()
        .filter(line -> !text.isRemoved(line.getKey()))
        .forEach(line -> writer.inherit(line.getValue()));
    placed.forEach((index, here) -> here.forEach(at -> text.insert(index, lines(at, writer))));
    unused.list(all, outputs, style, purpose);
    return all;
  }

  /** The scripts label only functions, so a person wrote the checks of any other label. */
  private boolean isData(OldBlock block) {
    return !functions.containsKey(block.name())
        && outputs.usersOf(block.prefix()).stream()
            .flatMap(call -> call.text().lines())
            .anyMatch(line -> line.matches("_?" + Pattern.quote(block.name()) + ":.*"));
  }

  /** A label leaves out what the target puts before a name, as Darwin's underscore. */
  private String labelName(FunctionText function) {
    if (function.language() == Language.MIR) {
      return MirChecks.labelOf(function);
    }
    String heading = function.heading().get(0);
    String remark = heading.substring(heading.lastIndexOf('@') + 1);
    boolean decorated = !remark.isEmpty() && function.name().endsWith(remark);
    return wildcards.symbol(decorated ? remark : function.name());
  }

  private void rewrite(List<OldBlock> blocks) throws IOException, RefusedUpdateException {
    OldBlock first = blocks.get(0);
    Map<String, List<DirectiveLine>> byPrefix = new LinkedHashMap<>();
    blocks.forEach(block -> byPrefix.put(block.prefix(), block.checks()));
    IrSection section =
        first.name().contains(" ") ? IrSection.of(first.checks().get(0).pattern()) : null;
    Map<CheckedOutput, List<Expectation>> bodies =
        bodies(first.name(), first.lead(), byPrefix, section);
    List<CheckedOutput> required = new ArrayList<>();
    for (CheckedOutput output : outputs.all()) {
      boolean checked = output.prefixes().stream().anyMatch(byPrefix::containsKey);
      if (checked && bodies.containsKey(output)) {
        required.add(output);
      } else if (checked && section == null) {
        purpose.allowLoss(first.name(), output.place());
      }
    }
    List<CheckBlock> chosen =
        new PrefixChoice(outputs, first.name(), bodies, byPrefix, style).blocks(required);
    String divider = first.lead().stripTrailing() + (section == null ? "" : ".");
    Map<String, CheckBlock> chosenByPrefix = new HashMap<>();
    chosen.forEach(block -> chosenByPrefix.put(block.prefix(), block));
    boolean samePrefixes = chosenByPrefix.keySet().equals(byPrefix.keySet());
    for (OldBlock block : blocks) {
      text.remove(block.start(), block.end());
      CheckBlock successor = chosenByPrefix.get(block.prefix());
      if (samePrefixes && successor != null) {
        place(block.start(), new Placed(block.lead(), List.of(successor), divider, false));
      } else if (!block.equals(first) && text.line(block.start() - 1).equals(divider)) {
        text.remove(block.start() - 1, block.start());
      }
    }
    if (!samePrefixes) {
      place(first.start(), new Placed(first.lead(), chosen, divider, false));
    }
  }

  private void place(int index, Placed blocks) {
    placed.computeIfAbsent(index, absent -> new ArrayList<>()).add(blocks);
  }

  private Map<CheckedOutput, List<Expectation>> bodies(
      String name,
      String lead,
      Map<String, List<DirectiveLine>> byPrefix,
      @Nullable IrSection section) {
    Map<CheckedOutput, List<Expectation>> bodies = new LinkedHashMap<>();
    List<DirectiveLine> any = byPrefix.values().stream().findFirst().orElse(List.of());
    for (CheckedOutput output : outputs.all()) {
      List<DirectiveLine> model = any;
      for (String prefix : output.prefixes()) {
        model = byPrefix.getOrDefault(prefix, model);
      }
      FunctionText function = functions.getOrDefault(name, Map.of()).get(output);
      List<Expectation> checks = List.of();
      if (section != null) {
        List<FunctionText> checked =
            output.functions().stream().filter(each -> old.containsKey(labelName(each))).toList();
        checks = section.checks(output.text(), checked, model, style);
      } else if (function != null) {
        checks =
            switch (function.language()) {
              case IR ->
                  IrChecks.of(
                      function,
                      model,
                      style,
                      filter,
                      accessTypes.computeIfAbsent(output, key -> new AccessTypes(key.text())));
              case MIR -> MirChecks.of(function, lead, style);
              default -> AssemblyChecks.of(function, name, model, style, filter);
            };
      }
      if (!checks.isEmpty()) {
        bodies.put(output, wildcards.apply(checks));
      }
    }
    return bodies;
  }

  private void addNewFunctions() throws IOException, RefusedUpdateException {
    SourceMap source = new SourceMap(text);
    Set<String> labelled = new HashSet<>();
    text.checks().values().forEach(check -> labelled.add(OldBlock.nameIn(check.pattern())));
    FunctionOrder order = new FunctionOrder();
    for (CheckedOutput output : outputs.all()) {
      order.follow(output.functions().stream().map(this::labelName).distinct().toList());
    }
    List<String> names = order.order();
    for (String name : names) {
      FunctionText function = functions.getOrDefault(name, Map.of()).values().iterator().next();
      boolean mir = function.language() == Language.MIR;
      int line = source.take(mir ? function.name() : name);
      if (labelled.contains(name) || !selected.test(name) || mir != style.isOf(LlvmScript.MIR)) {
        continue;
      }
      if (mir && text.line(line).startsWith("name:")) {
        int at = source.inMirBody(line);
        boolean inBlock = !text.line(at - 1).startsWith("body:");
        add(name, at, inBlock ? "    ; " : "  ; ", false);
      } else if (mir && line >= 0) {
        add(name, source.inside(line), "  ; ", false);
      } else if (style.has("--include-generated-funcs")) {
        addGenerated(name, names, function.language() == Language.IR);
      } else if (line >= 0) {
        int at = style.isOf(LlvmScript.CC) ? source.above(line) : source.inside(line);
        if (!placed.containsKey(at)) {
          add(name, at, text.lead(), function.language() == Language.IR);
        }
      }
    }
  }

  private void add(String name, int at, String lead, boolean closed)
      throws IOException, RefusedUpdateException {
    if (!style.disables(at, at + 1)) {
      place(at, new Placed(lead, newBlocks(name, lead), lead.stripTrailing(), closed));
    }
  }

  private List<CheckBlock> newBlocks(String name, String lead)
      throws IOException, RefusedUpdateException {
    Map<CheckedOutput, List<Expectation>> bodies = bodies(name, lead, Map.of(), null);
    return new PrefixChoice(outputs, name, bodies, Map.of(), style).blocks(bodies.keySet());
  }

  /** Such checks stand apart from the code, so only the order of the output gives their place. */
  private void addGenerated(String name, List<String> order, boolean closed)
      throws IOException, RefusedUpdateException {
    List<String> later = order.subList(order.indexOf(name) + 1, order.size());
    for (CheckBlock block : newBlocks(name, text.lead())) {
      Set<String> seenWith = new HashSet<>();
      outputs.usersOf(block.prefix()).forEach(call -> seenWith.addAll(call.prefixes()));
      int at =
          old.values().stream()
              .flatMap(List::stream)
              .filter(other -> seenWith.contains(other.prefix()))
              .mapToInt(
                  other ->
                      later.contains(other.name())
                          ? other.start()
                          : other.isTrailingSection() ? other.start() - 1 : unused.start())
              .min()
              .orElse(unused.start());
      if (!style.disables(at, at + 1)) {
        List<Placed> here = placed.computeIfAbsent(at, absent -> new ArrayList<>());
        int before = text.isRemoved(at) && !here.isEmpty() ? here.size() - 1 : here.size();
        here.add(before, new Placed(text.lead(), List.of(block), text.lead().strip(), closed));
      }
    }
  }

  private static List<String> lines(Placed at, CheckWriter writer) {
    List<String> lines = new ArrayList<>();
    for (CheckBlock block : at.blocks()) {
      lines.addAll(writer.write(at.lead(), block));
      lines.add(at.divider());
    }
    return at.closed() || lines.isEmpty() ? lines : lines.subList(0, lines.size() - 1);
  }
}
