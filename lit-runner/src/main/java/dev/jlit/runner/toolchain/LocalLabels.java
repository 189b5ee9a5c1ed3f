package dev.jlit.runner.toolchain;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Renames the labels that a compiler numbers through a whole file, so that one more function does
 * not change all the later ones. Each label keeps a number of its own, so a branch that goes
 * elsewhere is still a change. Use one for each function, or {@link #enter} each.
 */
public final class LocalLabels {
  /** A label of LLVM's or gcc's assembly, or of PTX. Group 1 is its kind, and the rest a number. */
  public static final Pattern LABEL =
      Pattern.compile(
          "(?<![\\w.])(\\.?L(?:BB|CPI|JTI)|\\.L(?:tmp|func_begin|func_end|FB|FE|C)?"
              + "|\\$L__(?:BB|tmp|func_begin|func_end)|__local_depot)\\d++(?:_\\d++)?+(?!\\w)");

  private record Name(String text, String function) {}

  private final Map<String, Name> names = new HashMap<>();
  private final Map<String, Integer> counts = new HashMap<>();
  private String function = "";

  /** Numbers new labels from 1 again. One that another function had first is named with that. */
  public void enter(String name) {
    function = name;
  }

  /** The line with its labels numbered in the order in which this object has met them. */
  public String rename(String line) {
    if (line.indexOf('L') < 0 && !line.contains("__local_depot")) {
      return line;
    }
    return LABEL.matcher(line).replaceAll(label -> Matcher.quoteReplacement(nameOf(label)));
  }

  private String nameOf(MatchResult label) {
    String kind = label.group(1);
    Name name =
        names.computeIfAbsent(
            label.group(),
            fresh ->
                new Name(kind + counts.merge(kind + " " + function, 1, Integer::sum), function));
    return name.function().equals(function)
        ? name.text()
        : name.text() + "<" + name.function() + ">";
  }
}
