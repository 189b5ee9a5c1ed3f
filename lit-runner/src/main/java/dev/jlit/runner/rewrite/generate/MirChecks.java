package dev.jlit.runner.rewrite.generate;

import dev.jlit.filecheck.Check.Kind;
import dev.jlit.runner.rewrite.generate.CheckPart.Captured;
import dev.jlit.runner.rewrite.generate.CheckPart.Quoted;
import dev.jlit.runner.toolchain.functions.FunctionText;
import dev.jlit.runner.toolchain.functions.Names.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Machine IR as update_mir_test_checks.py checks it: a register is named after its opcode. */
final class MirChecks {
  static final String LABEL = "name: ";

  /** An instruction whose results are all numbered registers. Other results stay as text. */
  private static final Pattern DEFINITION =
      Pattern.compile("((?:(?:dead |undef )*+%\\d++[.:(][^,=]*+,? ?)++)= (?:[a-z-]+ )*(\\w+)");

  /** Metadata without a number is printed as its address in the compiler. */
  private static final Pattern ADDRESS = Pattern.compile("(?<=<0x)[0-9a-f]+(?=>)");

  private static final Map<String, String> SHORT_NAMES =
      Map.ofEntries(
          Map.entry("CONSTANT", "C"),
          Map.entry("FCONSTANT", "C"),
          Map.entry("IMPLICIT_DEF", "DEF"),
          Map.entry("GLOBAL_VALUE", "GV"),
          Map.entry("MERGE_VALUES", "MV"),
          Map.entry("UNMERGE_VALUES", "UV"),
          Map.entry("INTRINSIC", "INT"),
          Map.entry("INTRINSIC_W_SIDE_EFFECTS", "INT"),
          Map.entry("INSERT_VECTOR_ELT", "IVEC"),
          Map.entry("EXTRACT_VECTOR_ELT", "EVEC"),
          Map.entry("SHUFFLE_VECTOR", "SHUF"));

  /** How much the script keeps of an opcode that ends in {@code _PSEUDO}. */
  private static final int PSEUDO_LENGTH = 7;

  private final FunctionText function;
  private final List<Expectation> checks = new ArrayList<>();
  private final Map<String, String> variables = new HashMap<>();
  private final Map<String, Integer> uses = new HashMap<>();

  private MirChecks(FunctionText function) {
    this.function = function;
  }

  /**
   * Checks whose {@code lead} puts them inside a block, and not above the blocks, leave out the
   * first block's name and its indentation.
   */
  static List<Expectation> of(FunctionText function, String lead, CheckStyle style) {
    MirChecks mir = new MirChecks(function);
    mir.checks.add(Expectation.quoting(Kind.LABEL, labelOf(function)));
    if (style.has("--print-fixed-stack")) {
      mir.addFixedStack();
    }
    mir.addBody(lead.startsWith("    "));
    return mir.checks.size() == 1 ? List.of() : mir.checks;
  }

  static String labelOf(FunctionText function) {
    return Expectation.squeezed(function.heading().get(0));
  }

  private void addFixedStack() {
    checks.add(Expectation.quoting(Kind.PLAIN, "fixedStack:"));
    function.heading().stream()
        .dropWhile(line -> !line.startsWith("fixedStack:"))
        .skip(1)
        .takeWhile(line -> line.startsWith(" "))
        .forEach(line -> add(Kind.NEXT, line, List.of(new Quoted(line.stripLeading()))));
  }

  private void addBody(boolean inBlock) {
    List<String> body = function.body();
    int indent = inBlock ? 4 : 2;
    int end = body.size();
    while (end > 0 && body.get(end - 1).isBlank()) {
      end--;
    }
    Kind kind = Kind.PLAIN;
    for (int i = inBlock ? 1 : 0; i < end; i++) {
      String line = body.get(i);
      if (line.isBlank()) {
        checks.add(Expectation.of(kind, "  ", List.of(CheckPart.regex("  $"))));
      } else {
        add(kind, line.substring(indent), capture(Expectation.squeezed(line.substring(indent))));
      }
      kind = Kind.NEXT;
    }
  }

  private void add(Kind kind, String line, List<CheckPart> parts) {
    String gap = " ".repeat(1 + line.length() - line.stripLeading().length());
    checks.add(new Expectation(kind, gap, Expectation.squeezed(line), parts));
  }

  /** A register that is used above its definition stays as text there. */
  private List<CheckPart> capture(String line) {
    Matcher definition = DEFINITION.matcher(line);
    int results = definition.lookingAt() ? definition.end(1) : 0;
    List<CheckPart> parts = new ArrayList<>();
    int copied = 0;
    for (Name register : function.language().dialect().names().in(line)) {
      boolean defines = register.start() < results;
      if (defines) {
        variables.computeIfAbsent(register.key(), absent -> nameFor(definition.group(2)));
      }
      String name = variables.get(register.key());
      if (name != null) {
        parts.add(new Quoted(line.substring(copied, register.start())));
        parts.add(
            new Captured(
                register.key(), name, "%[0-9]+", false, register.start(), register.end(), defines));
        copied = register.end();
      }
    }
    parts.add(new Quoted(line.substring(copied)));
    return Wildcards.replace(parts, ADDRESS, match -> List.of(CheckPart.regex("[0-9a-f]+")));
  }

  private String nameFor(String opcode) {
    String stem = opcode.startsWith("G_") ? opcode.substring(2) : opcode;
    stem = stem.endsWith("_PSEUDO") ? stem.substring(0, PSEUDO_LENGTH) : stem;
    stem = SHORT_NAMES.getOrDefault(stem, stem);
    stem += Character.isDigit(stem.charAt(stem.length() - 1)) ? "_" : "";
    int earlier = uses.merge(stem, 1, Integer::sum) - 1;
    return earlier == 0 ? stem : stem + earlier;
  }
}
