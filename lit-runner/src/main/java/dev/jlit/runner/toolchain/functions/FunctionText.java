package dev.jlit.runner.toolchain.functions;

import java.util.List;

/**
 * One function in a compiler's output.
 *
 * @param name its symbol, without quotes
 * @param remark the comment in which LLVM IR lists its attributes; or ""
 * @param heading the line that names it, and in PTX those of its parameters
 * @param body what follows, up to its last instruction. In PTX it starts with the opening brace
 * @param ending the lines after that, up to the closing brace or the directive that ends it
 */
public record FunctionText(
    String name,
    Language language,
    String remark,
    List<String> heading,
    List<String> body,
    List<String> ending) {

  /** ASSEMBLY is that of any other target, such as AMDGCN or x86. */
  public enum Language {
    PTX,
    ASSEMBLY,
    IR
  }

  public FunctionText {
    heading = List.copyOf(heading);
    body = List.copyOf(body);
    ending = List.copyOf(ending);
  }
}
