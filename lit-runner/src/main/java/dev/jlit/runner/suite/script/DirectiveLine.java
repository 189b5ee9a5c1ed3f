package dev.jlit.runner.suite.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.filecheck.Check.Kind;
import dev.jlit.filecheck.Options;
import dev.jlit.filecheck.Outline;
import dev.jlit.filecheck.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * A line that holds a FileCheck directive, in its parts.
 *
 * @param lead what stands before its prefix, such as {@code "// "}
 * @param suffix what stands between its prefix and its colon, such as {@code -NEXT}
 * @param gap the blanks between its colon and its pattern
 * @param tail the blanks after its pattern
 */
public record DirectiveLine(
    Kind kind,
    String lead,
    String prefix,
    String suffix,
    String gap,
    String pattern,
    String tail,
    List<Stretch> stretches) {
  /** Blanks, and the mark of a comment that ends with its line. */
  private static final Pattern PLAIN_LEAD = Pattern.compile("[ \\t/;#!%@|*-]*");

  /**
   * A part of the pattern as written: plain text, a regex, a variable, or a variable with a regex.
   */
  public record Stretch(String written, String variable, String regex) {
    public boolean isText() {
      return variable.isEmpty() && regex.isEmpty();
    }
  }

  /** The directive that FileCheck would find on this line. */
  public static Optional<DirectiveLine> in(String line, Options options) {
    return Outline.of(line.getBytes(UTF_8), options).directives().stream()
        .findFirst()
        .map(directive -> of(directive, line));
  }

  static DirectiveLine of(Outline.CheckLine directive, String line) {
    String pattern = directive.pattern().text();
    int name = index(directive.name());
    int colon = line.indexOf(':', name);
    int start = pattern.isEmpty() ? line.length() : index(directive.pattern().span());
    return new DirectiveLine(
        directive.kind(),
        line.substring(0, name),
        directive.prefix(),
        line.substring(name + directive.prefix().length(), colon),
        line.substring(colon + 1, Math.max(colon + 1, start)),
        pattern,
        line.substring(Math.min(line.length(), start + pattern.length())),
        stretches(directive, pattern, start));
  }

  /** The line up to its pattern. */
  public String head() {
    return lead + prefix + suffix + ":" + gap;
  }

  public String text() {
    return head() + pattern + tail;
  }

  public boolean isLiteral() {
    return suffix.endsWith("LITERAL}");
  }

  /** Whether the line holds nothing else, so that lines like it can come and go. */
  public boolean standsAlone() {
    return PLAIN_LEAD.matcher(lead).matches() && !lead.contains("/*");
  }

  /** A line that starts as this one does, with another prefix in the place of this one's. */
  public String withPrefix(String line, String other) {
    return lead + other + line.substring(lead.length() + prefix.length());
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
