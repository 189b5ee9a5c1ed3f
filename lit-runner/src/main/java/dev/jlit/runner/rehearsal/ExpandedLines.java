package dev.jlit.runner.rehearsal;

import dev.jlit.runner.config.TestCase;
import dev.jlit.runner.script.ExpandedRun;
import dev.jlit.runner.script.ParsedTest;
import dev.jlit.runner.script.ScriptException;
import dev.jlit.runner.shell.syntax.ShellText;
import dev.jlit.runner.shell.syntax.Syntax.Command;
import dev.jlit.runner.shell.syntax.Syntax.Condition;
import dev.jlit.runner.shell.syntax.Syntax.Pipeline;
import dev.jlit.runner.shell.syntax.Syntax.SyntaxException;
import dev.jlit.runner.shell.syntax.Syntax.Word;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A test's RUN lines as the shell will see them, without running any. */
public final class ExpandedLines {
  private ExpandedLines() {}

  /**
   * The pipelines of each line, by its number; none if the script is faulty. A line that only an
   * external shell can read is given as one word.
   */
  public static Map<Integer, List<Pipeline>> of(TestCase test) {
    Map<Integer, List<Pipeline>> lines = new LinkedHashMap<>();
    if (test.config().script() == null) {
      return lines;
    }
    try {
      for (ExpandedRun run : ParsedTest.read(test).validRuns()) {
        lines.computeIfAbsent(run.line(), line -> new ArrayList<>()).addAll(pipelines(run.shell()));
      }
      return lines;
    } catch (ScriptException faulty) {
      return Map.of();
    }
  }

  private static List<Pipeline> pipelines(ShellText line) {
    try {
      return line.pipelines();
    } catch (SyntaxException e) {
      Command whole = new Command(List.of(new Word(line.text(), false)), List.of());
      return List.of(new Pipeline(Condition.ALWAYS, List.of(whole)));
    }
  }
}
