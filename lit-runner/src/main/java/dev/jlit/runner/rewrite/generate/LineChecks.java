package dev.jlit.runner.rewrite.generate;

import dev.jlit.filecheck.Check.Kind;
import dev.jlit.runner.rewrite.generate.CheckPart.Quoted;
import dev.jlit.runner.rewrite.generate.SharedRows.OutputRow;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The dialect of any other output: each line whole, and no text before or after them. */
final class LineChecks {
  static final String ANY_TEXT = "^.";

  private LineChecks() {}

  static List<OutputRow> of(CheckedOutput output, Wildcards wildcards) {
    // With --match-full-lines and --strict-whitespace, a blank after the colon would count.
    String gap = output.call().options().matchesFullLines() ? "" : " ";
    OutputRow nothing =
        new OutputRow(
            List.of(new Expectation(Kind.NOT, gap, "", List.of(CheckPart.regex(ANY_TEXT)))));
    List<OutputRow> rows = new ArrayList<>(List.of(nothing));
    String text = output.text().replace("\r\n", "\n");
    for (String line : Pattern.compile("\n").splitAsStream(text).toList()) {
      if (!line.isEmpty()) {
        List<CheckPart> parts =
            wildcards.in(List.of(CheckPart.regex("^"), new Quoted(line), CheckPart.regex("$")));
        Kind kind = rows.size() == 1 ? Kind.PLAIN : Kind.NEXT;
        rows.add(new OutputRow(List.of(new Expectation(kind, gap, line, parts))));
      } else if (rows.size() > 1) {
        rows.add(new OutputRow(List.of(Expectation.quoting(Kind.EMPTY, ""))));
      }
    }
    rows.add(nothing);
    return rows;
  }
}
