package dev.jlit.runner.toolchain.functions;

import java.util.List;
import java.util.Optional;

/**
 * Describes one kind of code: where its functions are, what is a comment, which names the compiler
 * makes up, and what a function may depend on. To add one, list it in {@link
 * FunctionText.Language}.
 */
public interface Dialect {
  /** The function whose heading starts at this line, unless it is cut off. */
  Optional<FunctionText> functionAt(List<String> lines, int at);

  /** The function's lines, with those next to them that belong to it alone. */
  default Span extent(List<String> lines, FunctionText function) {
    return function.span();
  }

  /** Where the lines start that adjoin a function's extent and bear on it, but do not name it. */
  default int settingsAbove(List<String> lines, int start) {
    return start;
  }

  /** What starts a comment. It is empty if the output does not show that. */
  Optional<String> commentMarker(List<String> lines);

  Names names();

  /** Whether the line says how far into its function it is, so that none can slip in before it. */
  default boolean statesItsOffset(String line) {
    return false;
  }

  /** What one module defines outside its functions, whose lines are blank here. */
  default List<Definition> definitions(List<String> lines) {
    return List.of();
  }

  /** Whether names start afresh at this line, as where the code for another device begins. */
  default boolean startsModule(String line) {
    return false;
  }
}
