package dev.jlit.runner.toolchain.functions;

import dev.jlit.runner.toolchain.functions.FunctionText.Language;
import dev.jlit.runner.toolchain.functions.Names.Kind;
import java.util.List;
import java.util.Optional;

/** SASS and AMDGCN as {@link Disassembly} reads them. Encodings count as comments. */
final class DisassemblyDialect implements Dialect {
  private static final String SASS_ENCODING = "/* 0x";

  /** Where a function lies depends on those before it. */
  private static final Names NAMES = new Names(new Kind("^", "[0-9a-f]+", "(?= <)", "ADDRESS"));

  /** A function ends before the padding, whose length depends on the next one. */
  @Override
  public Optional<FunctionText> functionAt(List<String> lines, int at) {
    Optional<String> name = Disassembly.heading(lines.get(at));
    int end = at;
    for (int i = at + 1; name.isPresent() && i < lines.size() && isInBody(lines.get(i)); i++) {
      if (Disassembly.instruction(lines.get(i)).filter(it -> !it.isPadding()).isPresent()) {
        end = i + 1;
      }
    }
    return end == at
        ? Optional.empty()
        : Optional.of(
            FunctionText.cut(
                name.orElseThrow(), Language.DISASSEMBLY, "", lines, at, at + 1, end, end));
  }

  private static boolean isInBody(String line) {
    return !line.isBlank()
        && !line.strip().startsWith("....")
        && Disassembly.heading(line).isEmpty();
  }

  @Override
  public Optional<String> commentMarker(List<String> lines) {
    return Optional.of(
        lines.stream().anyMatch(line -> line.contains(SASS_ENCODING)) ? SASS_ENCODING : "//");
  }

  @Override
  public boolean statesItsOffset(String line) {
    return line.stripLeading().startsWith("/*");
  }

  @Override
  public Names names() {
    return NAMES;
  }
}
