package dev.jlit.runner.toolchain;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Renames the labels that a compiler numbers through a whole file, so that one more function does
 * not change all the later ones. Each label keeps a number of its own, so a branch that goes
 * elsewhere is still a change. Use one for each function.
 */
public final class LocalLabels {
  /** A label of LLVM's or gcc's assembly, or of PTX. Group 1 is its kind, and the rest a number. */
  public static final Pattern LABEL =
      Pattern.compile(
          "(?<![\\w.])(\\.?L(?:BB|CPI|JTI)|\\.L(?:tmp|func_begin|func_end|FB|FE|C)?"
              + "|\\$L__(?:BB|tmp|func_begin|func_end)|__local_depot)\\d++(?:_\\d++)?+(?!\\w)");

  private final Map<String, String> names = new HashMap<>();
  private final Map<String, Integer> counts = new HashMap<>();

  /** The line with its labels numbered in the order in which this object has met them. */
  public String rename(String line) {
    if (line.indexOf('L') < 0 && !line.contains("__local_depot")) {
      return line;
    }
    return LABEL
        .matcher(line)
        .replaceAll(
            label ->
                Matcher.quoteReplacement(
                    names.computeIfAbsent(
                        label.group(),
                        fresh -> label.group(1) + counts.merge(label.group(1), 1, Integer::sum))));
  }
}
