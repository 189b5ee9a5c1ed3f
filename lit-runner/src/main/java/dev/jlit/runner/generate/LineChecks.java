package dev.jlit.runner.generate;

import dev.jlit.filecheck.Check.Kind;
import dev.jlit.runner.generate.Segment.Quoted;
import dev.jlit.runner.generate.SharedRows.OutputRow;
import java.util.ArrayList;
import java.util.List;

/** The dialect of any other output: each line whole, and no text before or after them. */
final class LineChecks {
  private LineChecks() {}

  static List<OutputRow> of(CheckedOutput output, Wildcards wildcards) {
    // With --match-full-lines and --strict-whitespace, a blank after the colon would count.
    String gap = output.call().options().matchesFullLines() ? "" : " ";
    OutputRow nothing =
        new OutputRow(List.of(new Expectation(Kind.NOT, gap, "", List.of(Segment.regex("^.")))));
    List<OutputRow> rows = new ArrayList<>(List.of(nothing));
    String text = output.text().replace("\r\n", "\n");
    for (String line : text.split("\n")) {
      if (!line.isEmpty()) {
        List<Segment> segments =
            wildcards.in(List.of(Segment.regex("^"), new Quoted(line), Segment.regex("$")));
        Kind kind = rows.size() == 1 ? Kind.PLAIN : Kind.NEXT;
        rows.add(new OutputRow(List.of(new Expectation(kind, gap, line, segments))));
      } else if (rows.size() > 1) {
        rows.add(new OutputRow(List.of(Expectation.quoting(Kind.EMPTY, ""))));
      }
    }
    rows.add(nothing);
    return rows;
  }
}
