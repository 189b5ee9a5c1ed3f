package dev.jlit.runner.toolchain.functions;

import java.util.List;

/**
 * One function in a compiler's output.
 *
 * @param name its symbol, without quotes
 * @param start the index of its heading among the output's lines
 * @param remark the comment in which LLVM IR lists its attributes; or ""
 * @param heading the line that names it, and in PTX those of its parameters
 * @param body what follows, up to its last instruction. In PTX it starts with the opening brace
 * @param ending the lines after that, up to the closing brace or the directive that ends it
 */
public record FunctionText(
    String name,
    Language language,
    int start,
    String remark,
    List<String> heading,
    List<String> body,
    List<String> ending) {

  /** The dialects, in the order in which they are tried. */
  @SuppressWarnings("ImmutableEnumChecker") // A dialect has no state.
  public enum Language {
    IR(new IrDialect()),
    PTX(new PtxDialect()),
    MLIR(new MlirDialect()),
    MIR(new MirDialect()),
    DISASSEMBLY(new DisassemblyDialect()),
    /** That of any other target, such as AMDGCN or x86. */
    ASSEMBLY(new AssemblyDialect());

    private final Dialect dialect;

    Language(Dialect dialect) {
      this.dialect = dialect;
    }

    public Dialect dialect() {
      return dialect;
    }
  }

  public FunctionText {
    heading = List.copyOf(heading);
    body = List.copyOf(body);
    ending = List.copyOf(ending);
  }

  /** The cuts are where the heading, the body and the ending start, and where that ends. */
  static FunctionText cut(
      String name, Language language, String remark, List<String> lines, int... cuts) {
    return new FunctionText(
        name,
        language,
        cuts[0],
        remark,
        lines.subList(cuts[0], cuts[1]),
        lines.subList(cuts[1], cuts[2]),
        lines.subList(cuts[2], cuts[3]));
  }

  public Span span() {
    return new Span(start, start + heading.size() + body.size() + ending.size());
  }
}
