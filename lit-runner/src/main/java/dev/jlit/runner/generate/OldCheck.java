package dev.jlit.runner.generate;

import dev.jlit.filecheck.Check.Kind;
import dev.jlit.filecheck.Outline;
import dev.jlit.filecheck.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A directive that the test has now.
 *
 * @param lead what stands before its prefix, such as {@code "// "}
 * @param gap the blanks between its colon and its pattern
 * @param tail the blanks after its pattern
 */
record OldCheck(
    Kind kind,
    String prefix,
    String lead,
    String gap,
    String pattern,
    String tail,
    List<Stretch> stretches) {

  /**
   * A part of the pattern as written: plain text, a regex, a variable, or a variable with a regex.
   */
  record Stretch(String written, String variable, String regex) {
    boolean isText() {
      return variable.isEmpty() && regex.isEmpty();
    }
  }

  static OldCheck of(Outline.CheckLine directive, String line) {
    String pattern = directive.pattern().text();
    String lead = line.substring(0, directive.name().start().column() - 1);
    int colon = line.indexOf(':', lead.length());
    int start = pattern.isEmpty() ? line.length() : index(directive.pattern().span());
    return new OldCheck(
        directive.kind(),
        directive.prefix(),
        lead,
        line.substring(colon + 1, Math.max(colon + 1, start)),
        pattern,
        line.substring(Math.min(line.length(), start + pattern.length())),
        stretches(directive, pattern, start));
  }

  private static List<Stretch> stretches(Outline.CheckLine directive, String pattern, int offset) {
    Map<Integer, String> regexes = new TreeMap<>();
    directive.regexes().forEach(regex -> regexes.put(index(regex.span()) - offset, regex.text()));
    Map<Integer, Stretch> holes = new TreeMap<>();
    for (Outline.VariableMention variable : directive.variables()) {
      int at = index(variable.span()) - offset;
      String regex = regexes.remove(at + variable.name().length() + 1);
      String written = "[[" + variable.name() + (regex == null ? "" : ":" + regex) + "]]";
      holes.put(at - 2, new Stretch(written, variable.name(), regex == null ? "" : regex));
    }
    regexes.forEach((at, regex) -> holes.put(at - 2, new Stretch("{{" + regex + "}}", "", regex)));
    List<Stretch> stretches = new ArrayList<>();
    int copied = 0;
    for (Map.Entry<Integer, Stretch> hole : holes.entrySet()) {
      if (hole.getKey() >= copied && pattern.startsWith(hole.getValue().written(), hole.getKey())) {
        stretches.add(new Stretch(pattern.substring(copied, hole.getKey()), "", ""));
        stretches.add(hole.getValue());
        copied = hole.getKey() + hole.getValue().written().length();
      }
    }
    stretches.add(new Stretch(pattern.substring(copied), "", ""));
    stretches.removeIf(stretch -> stretch.written().isEmpty());
    return stretches;
  }

  private static int index(Span span) {
    return span.start().column() - 1;
  }
}
