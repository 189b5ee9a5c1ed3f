package dev.jlit.runner.rewrite.generate;

import dev.jlit.runner.suite.script.DirectiveLine;
import dev.jlit.runner.suite.script.TestDocument;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.regex.Pattern;

/**
 * One line of an assembler's or a disassembler's input.
 *
 * @param checks those between it and the next statement, by the indexes of their lines
 */
record Statement(int index, String text, SortedMap<Integer, DirectiveLine> checks) {
  private static final Pattern NO_CODE = Pattern.compile("\\s*(?:$|//|#|;)");

  /** Those above the line {@code end}. */
  static List<Statement> in(TestDocument text, int end) {
    String comment = text.lead().strip();
    List<Statement> statements = new ArrayList<>();
    int next = end;
    for (int i = end - 1; i >= 0; i--) {
      String line = text.line(i).strip();
      if (!NO_CODE.matcher(line).lookingAt() && (comment.isEmpty() || !line.startsWith(comment))) {
        statements.add(new Statement(i, line, text.checks().subMap(i, next)));
        next = i;
      }
    }
    statements.sort((a, b) -> a.index - b.index);
    return statements;
  }

  List<DirectiveLine> checksOf(CheckedOutput call) {
    return checks.values().stream().filter(c -> call.prefixes().contains(c.prefix())).toList();
  }

  String title() {
    return "`%s` on line %d".formatted(text, index + 1);
  }
}
