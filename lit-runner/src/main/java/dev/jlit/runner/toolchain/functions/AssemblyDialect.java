package dev.jlit.runner.toolchain.functions;

import dev.jlit.runner.toolchain.functions.Definition.Place;
import dev.jlit.runner.toolchain.functions.FunctionText.Language;
import dev.jlit.runner.toolchain.functions.Names.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The assembly of LLVM and GCC, for AMDGCN and for hosts. */
final class AssemblyDialect implements Dialect {
  private static final String SYMBOL = "(\"[^\"]+\"|[\\w.$@?-]+)";
  private static final Pattern LABEL =
      Pattern.compile(SYMBOL + ":\\s*(?:((?:#+|;|//|@|!) @)\\S.*)?");
  private static final Pattern FUNCTION_TYPE =
      Pattern.compile("\\s*\\.type\\s+" + SYMBOL + ",\\s*[@%#]function.*");
  private static final Pattern LAST_INSTRUCTION_IS_ABOVE =
      Pattern.compile(
          "[.$]?L?func_end\\d+:|\\s*\\.(?:cfi_endproc|seh_endproc|size\\s|amdhsa_kernel\\s)"
              + "|\\s*\\.section\\s+\"?\\.(?:rodata|AMDGPU)|.*-- End function");
  private static final Pattern MARKER =
      Pattern.compile("(?:^|\\s)(#|;|//|@|!)#? (?:@\\S|-- Begin function )");
  private static final Pattern COMMON =
      Pattern.compile("\\s*\\.(?:l?comm|amdgpu_lds|zerofill\\s+\\w+,\\w+,)\\s*" + SYMBOL + ",");

  /** GCC makes a constant that is part of another an alias of that. */
  private static final Pattern ALIAS = Pattern.compile("\\s*\\.set\\s+(\\.L\\w+),");

  private static final Pattern DATA =
      Pattern.compile(
          "\\s+\\.(?:[248v]?byte|short|half|[dhx]?word|value|long|quad|octa|zero|space|skip|fill"
              + "|float|double|[su]leb128|ascii|asciz|string|base64)\\s");
  private static final String ALIGNMENT = "\\s+\\.(?:p2|b)?align\\s.*";
  private static final Pattern KERNEL_NAME = Pattern.compile(" {4}\\.name: +(\\S+)");
  private static final String ENDS = "(?![\\w$])";
  private static final Names NAMES =
      new Names(
          new Kind("(?:\\.?L|\\$)?BB", "[0-9_]+", ENDS, "BB"),
          new Kind("(?:\\.?[Ll]|\\$)(?:CPI|JTI)", "[0-9_]+", ENDS, "POOL"),
          new Kind("(?:\\.L|[Ll]_|\\$)?\\.str", "[.0-9]*", ENDS, "STR"),
          new Kind("(?:\\.?L|\\$)func_end", "[0-9]+", ENDS, "END"),
          new Kind(
              "\\.L[A-Za-z_]*|[L$](?:tmp|loh|func_begin|exception)|GCC_except_table",
              "[0-9]+",
              ENDS,
              "L"),
          Kind.fixed("\"[^\"\\\\]+\"|[\\w.][\\w.$]*"));

  /** How far the directives that announce a function may stand from its label. */
  private static final int LEAD = 12;

  @Override
  public Optional<FunctionText> functionAt(List<String> lines, int at) {
    Matcher label = LABEL.matcher(lines.get(at));
    if (!label.matches() || (label.group(2) == null && !isAnnounced(label.group(1), lines, at))) {
      return Optional.empty();
    }
    for (int end = at + 1; end < lines.size(); end++) {
      if (LAST_INSTRUCTION_IS_ABOVE.matcher(lines.get(end)).lookingAt()) {
        String name = label.group(1).replace("\"", "");
        return Optional.of(
            FunctionText.cut(name, Language.ASSEMBLY, "", lines, at, at + 1, end, end + 1));
      }
    }
    return Optional.empty();
  }

  private static boolean isAnnounced(String symbol, List<String> lines, int at) {
    for (int i = at - 1; i >= Math.max(0, at - LEAD); i--) {
      Matcher type = FUNCTION_TYPE.matcher(lines.get(i));
      if (type.matches()) {
        return type.group(1).equals(symbol);
      }
    }
    return false;
  }

  /** With its linkage, constant pools, jump tables, kernel descriptor and counts of registers. */
  @Override
  public Span extent(List<String> lines, FunctionText function) {
    int end = end(lines, function);
    while (end < lines.size() && lines.get(end).matches("\\s*\\.set \\S+\\.\\w+,.*")) {
      end++;
    }
    return new Span(start(lines, function), end);
  }

  private static int start(List<String> lines, FunctionText function) {
    int start = function.start();
    boolean adjoins = true;
    for (int i = start - 1; i >= 0 && !lines.get(i).contains("-- End function"); i--) {
      String line = lines.get(i);
      if (line.contains("-- Begin function ")) {
        return i;
      }
      adjoins &= line.matches("\\s+\\.(?:globa?l|weak|hidden|protected|type|p2align|align)\\s.*");
      if (adjoins && line.contains(function.name())) {
        start = i;
      } else if (!adjoins && line.matches("\\s+\\.(?:size\\s|cfi_endproc).*")) {
        break;
      }
    }
    return start;
  }

  /** GCC's alignment, and the registers in which AMDGPU sets a function's modes outside HSA. */
  @Override
  public int settingsAbove(List<String> lines, int start) {
    if (start > 0 && lines.get(start - 1).matches(ALIGNMENT)) {
      return start - 1;
    }
    int section = start - 2;
    while (section > 0 && DATA.matcher(lines.get(section)).lookingAt()) {
      section--;
    }
    return section >= 0 && lines.get(section).contains(".AMDGPU.config") ? section : start;
  }

  /** LLVM says where a function ends, unless it is told to write no comments. */
  private int end(List<String> lines, FunctionText function) {
    int end = function.span().end();
    for (int i = end - 1; i < lines.size(); i++) {
      String line = lines.get(i);
      if (line.contains("-- End function")) {
        return i + 1;
      } else if (FUNCTION_TYPE.matcher(line).matches() || line.contains("-- Begin function ")) {
        break;
      } else if ((line.matches("\\s+\\.size\\s.*") && line.contains(function.name() + ","))
          || (i == end && line.contains(".cfi_endproc"))) {
        end = i + 1;
      }
    }
    return end;
  }

  @Override
  public Optional<String> commentMarker(List<String> lines) {
    return lines.stream()
        .filter(line -> line.indexOf('"') < 0)
        .map(MARKER::matcher)
        .filter(Matcher::find)
        .map(marker -> marker.group(1))
        .findFirst();
  }

  @Override
  public Names names() {
    return NAMES;
  }

  @Override
  public List<Definition> definitions(List<String> lines) {
    List<Definition> found = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      Matcher line = COMMON.matcher(lines.get(i));
      if (isInstruction(lines, i)) {
        int start = i;
        while (isInstruction(lines, i + 1)) {
          i++;
        }
        found.add(new Definition(Optional.empty(), new Span(start, i + 1), 1, Place.ORDERED));
      } else if (line.lookingAt() || line.usePattern(ALIAS).lookingAt()) {
        found.add(Definition.line(line.group(1), i));
      } else if (line.usePattern(KERNEL_NAME).matches()) {
        found.add(kernelNotes(line.group(1), lines, i));
      } else if (line.usePattern(LABEL).matches()) {
        data(line.group(1), lines, i).ifPresent(found::add);
      }
    }
    return found;
  }

  /** An assembler's input need not keep its instructions in functions. */
  private static boolean isInstruction(List<String> lines, int at) {
    return at < lines.size() && lines.get(at).matches("\t[a-z].*");
  }

  private static Optional<Definition> data(String label, List<String> lines, int at) {
    int end = endOfData(label, lines, at);
    if (end == at + 1) {
      return Optional.empty();
    }
    int start = startOfData(label, lines, at);
    int identified = start;
    if (NAMES.in(label).stream().anyMatch(Names.Name::isMadeUp)) {
      identified = at + 1;
    } else if (lines.get(start).matches(ALIGNMENT)) {
      identified++;
    }
    return Optional.of(
        new Definition(
            Optional.of(label), new Span(start, end), identified - start + 1, Place.ORDERED));
  }

  /**
   * With its alignment, and LLVM's linkage or GCC's size. Any further up, a change of section may
   * come between, which depends on the data before.
   */
  private static int startOfData(String label, List<String> lines, int at) {
    boolean sized = at > 1 && isAbout(label, "size", lines.get(at - 1));
    int start = sized && isAbout(label, "type", lines.get(at - 2)) ? at - 2 : at;
    start -= start > 0 && lines.get(start - 1).matches(ALIGNMENT) ? 1 : 0;
    boolean linked = !sized && start > 0 && isAbout(label, "globl|weak", lines.get(start - 1));
    return linked ? start - 1 : start;
  }

  /** LLVM ends data with its size, so there the target's directives need not be known. */
  private static int endOfData(String label, List<String> lines, int at) {
    for (int i = at + 1; i < lines.size() && lines.get(i).matches("\\s+\\S.*"); i++) {
      if (isAbout(label, "size", lines.get(i))) {
        return i == at + 1 ? i : i + 1;
      }
    }
    int end = at + 1;
    while (end < lines.size() && DATA.matcher(lines.get(end)).lookingAt()) {
      end++;
    }
    return end;
  }

  private static boolean isAbout(String symbol, String directives, String line) {
    return line.contains(symbol)
        && line.matches(
            "\\s+\\.(?:" + directives + ")\\s+" + Pattern.quote(symbol) + "([,\\s].*)?");
  }

  /** A kernel's entry in AMDGPU's metadata, which alone has its launch bounds and its spills. */
  private static Definition kernelNotes(String kernel, List<String> lines, int at) {
    int start = at;
    while (start > 0 && lines.get(start - 1).startsWith("    .max_")) {
      start--;
    }
    int end = at + 1;
    while (end < lines.size() && lines.get(end).startsWith("    ")) {
      end++;
    }
    return new Definition(Optional.of(kernel), new Span(start, end), at - start + 1, Place.ORDERED);
  }

  @Override
  public boolean startsModule(String line) {
    return line.startsWith("\t.amdgcn_target ") || line.startsWith("\t.file\t\"");
  }
}
