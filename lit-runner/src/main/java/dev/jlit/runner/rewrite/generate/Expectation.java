package dev.jlit.runner.rewrite.generate;

import dev.jlit.filecheck.Check.Kind;
import dev.jlit.runner.rewrite.generate.CheckPart.Captured;
import dev.jlit.runner.rewrite.generate.CheckPart.Quoted;
import dev.jlit.runner.rewrite.generate.CheckPart.Recaptured;
import dev.jlit.runner.rewrite.generate.CheckPart.Spelt;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A check that has no prefix yet.
 *
 * @param gap the blanks between its colon and its pattern
 * @param actual the part of the output that it covers
 */
record Expectation(Kind kind, String gap, String actual, List<CheckPart> parts) {
  private static final Pattern BLANKS = Pattern.compile("[ \t]+");

  static Expectation of(Kind kind, String actual, List<CheckPart> parts) {
    return new Expectation(kind, kind == Kind.EMPTY ? "" : " ", actual, parts);
  }

  static Expectation quoting(Kind kind, String text) {
    return of(kind, text, text.isEmpty() ? List.of() : List.of(new Quoted(text)));
  }

  /** A line of a function's body. Its pattern starts in the column of its neighbours'. */
  static Expectation inBody(Kind kind, int indent, String actual, List<CheckPart> parts) {
    return new Expectation(kind, " ".repeat(indent + (kind == Kind.PLAIN ? 7 : 2)), actual, parts);
  }

  /** A line of a body in which no check is a NEXT, and so none needs to line up with one. */
  Expectation unaligned() {
    return kind == Kind.PLAIN ? new Expectation(kind, gap.substring(5), actual, parts) : this;
  }

  /** The line as FileCheck sees it. */
  static String squeezed(String line) {
    return BLANKS.matcher(line.strip()).replaceAll(" ");
  }

  Expectation with(List<CheckPart> others) {
    return new Expectation(kind, gap, actual, others);
  }

  /** Equal for two lists that demand the same, whatever their variables are called. */
  static String signature(List<Expectation> lines) {
    Map<String, Integer> numbers = new HashMap<>();
    StringBuilder text = new StringBuilder();
    for (Expectation line : lines) {
      text.append('\n').append(line.kind());
      for (CheckPart part : line.parts()) {
        if (part instanceof Quoted quoted) {
          text.append(quoted.text());
        } else if (part instanceof Spelt spelt) {
          text.append('\0').append(spelt.pattern()).append('\0');
        } else if (part instanceof Captured capture && capture.shared()) {
          text.append('\1').append(capture.value());
        } else {
          Captured capture = part instanceof Recaptured old ? old.capture() : (Captured) part;
          numbers.putIfAbsent(capture.value(), numbers.size());
          text.append('\1').append(numbers.get(capture.value())).append('\1');
        }
      }
    }
    return text.toString();
  }
}
