package dev.jlit.runner.ci.drift;

import dev.jlit.runner.toolchain.LocalLabels;
import dev.jlit.runner.toolchain.functions.FunctionText;
import dev.jlit.runner.toolchain.functions.Functions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * An output with its functions set apart, if it is assembly or IR. Whatever is numbered through the
 * whole output gets a name that one more function does not change; nothing is erased.
 *
 * @param otherLines with a line in the place of each function
 */
record Listing(Map<String, List<String>> functions, List<String> otherLines) {
  private static final String PLACE = "<function ";
  private static final Pattern COMMENT = Pattern.compile("\\s*+(?://|;|#\\s|#$|$)");

  static Listing of(List<String> lines) {
    List<FunctionText> found = Functions.of(String.join("\n", lines));
    if (found.isEmpty()) {
      return new Listing(Map.of(), lines);
    }
    IrNumbers numbers = new IrNumbers(lines);
    LocalLabels labels = new LocalLabels();
    Map<String, List<String>> functions = new LinkedHashMap<>();
    List<String> others = new ArrayList<>();
    int at = 0;
    for (FunctionText function : found) {
      int start = function.start();
      List<String> whole = new ArrayList<>(lines.subList(start, function.span().end()));
      others.addAll(lines.subList(at, start));
      others.add(PLACE + function.name() + ">");
      labels.enter(function.name());
      whole.replaceAll(line -> labels.rename(numbers.resolve(line)));
      functions.computeIfAbsent(function.name(), fresh -> new ArrayList<>()).addAll(whole);
      at = start + whole.size();
    }
    others.addAll(lines.subList(at, lines.size()));
    labels.enter("");
    others.replaceAll(line -> labels.rename(numbers.resolve(line)));
    return new Listing(functions, others);
  }

  /** The function in whose place the line stands. */
  static Optional<String> functionAt(String line) {
    return line.startsWith(PLACE) && line.endsWith(">")
        ? Optional.of(line.substring(PLACE.length(), line.length() - 1))
        : Optional.empty();
  }

  /** The lines of assembly or IR that are neither comments nor blank. */
  static List<String> code(List<String> lines) {
    return lines.stream().filter(line -> !COMMENT.matcher(line).lookingAt()).toList();
  }
}
