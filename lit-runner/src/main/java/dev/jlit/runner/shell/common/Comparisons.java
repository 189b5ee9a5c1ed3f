package dev.jlit.runner.shell.common;

import dev.jlit.runner.shell.syntax.Syntax;
import dev.jlit.runner.shell.syntax.Syntax.Command;
import dev.jlit.runner.shell.syntax.Syntax.SyntaxException;
import java.util.List;

/** Recognises the scripts that may run a tool twice in order to compare the outputs. */
public final class Comparisons {
  private Comparisons() {}

  public static boolean occurIn(List<ShellLine> lines) {
    for (ShellLine line : lines) {
      if ((line.text().contains("diff") || line.text().contains("cmp")) && occurIn(line)) {
        return true;
      }
    }
    return false;
  }

  private static boolean occurIn(ShellLine line) {
    try {
      for (Command command : Syntax.commandsOf(line.shell().pipelines())) {
        String program = command.name().substring(command.name().lastIndexOf('/') + 1);
        if (program.equals("cmp") || program.contains("diff")) {
          return true;
        }
      }
      return false;
    } catch (SyntaxException reportedWhenItRuns) {
      return false;
    }
  }
}
