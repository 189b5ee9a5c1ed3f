package dev.jlit.runner.ci.drift;

import dev.jlit.runner.toolchain.functions.FunctionText;
import dev.jlit.runner.toolchain.functions.Functions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * An output with its functions set apart, if it is assembly or IR.
 *
 * @param functions the lines of each, without comments
 */
record Listing(Map<String, List<String>> functions, List<String> otherLines) {
  private static final Pattern COMMENT = Pattern.compile("\\s*(?://|;|# |#$)");

  /** One more of these early in a module renumbers all the later ones. */
  private static final Pattern NUMBERED =
      Pattern.compile(
          "(?<= )([#!])\\d+\\b|^(!)\\d+|(\\.LBB|\\$L__BB|\\.Lfunc_\\w{3,5}?|\\.LF[BE])\\d+");

  static Listing of(List<String> lines) {
    Map<String, List<String>> functions = new LinkedHashMap<>();
    List<String> others = new ArrayList<>();
    int at = 0;
    for (FunctionText function : Functions.of(String.join("\n", lines))) {
      List<String> whole = new ArrayList<>(function.heading());
      whole.addAll(function.body());
      whole.addAll(function.ending());
      int start = at + Collections.indexOfSubList(lines.subList(at, lines.size()), whole);
      others.addAll(lines.subList(at, start));
      functions.computeIfAbsent(function.name(), fresh -> new ArrayList<>()).addAll(code(whole));
      at = start + whole.size();
    }
    others.addAll(lines.subList(at, lines.size()));
    return new Listing(functions, functions.isEmpty() ? others : code(others));
  }

  private static List<String> code(List<String> lines) {
    return lines.stream()
        .filter(line -> !COMMENT.matcher(line).lookingAt())
        .map(line -> NUMBERED.matcher(line).replaceAll("$1$2$3N"))
        .toList();
  }
}
