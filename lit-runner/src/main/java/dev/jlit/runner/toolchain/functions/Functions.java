package dev.jlit.runner.toolchain.functions;

import dev.jlit.runner.toolchain.functions.FunctionText.Language;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the functions that an output defines. */
public final class Functions {
  private static final List<Language> LANGUAGES = List.of(Language.values());

  private Functions() {}

  /**
   * In the order of the output; empty if it is not code. A function that is cut off is left out.
   */
  public static List<FunctionText> of(String output) {
    List<String> lines = output.lines().toList();
    List<FunctionText> found = new ArrayList<>();
    int at = 0;
    while (at < lines.size()) {
      Optional<FunctionText> function = startingAt(lines, at);
      function.ifPresent(found::add);
      at = function.isPresent() ? function.get().span().end() : at + 1;
    }
    return found;
  }

  private static Optional<FunctionText> startingAt(List<String> lines, int at) {
    for (Language language : LANGUAGES) {
      Optional<FunctionText> function = language.dialect().functionAt(lines, at);
      if (function.isPresent()) {
        return function;
      }
    }
    return Optional.empty();
  }
}
