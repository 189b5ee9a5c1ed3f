package dev.jlit.runner.shell;

import dev.jlit.runner.config.Substitution;
import dev.jlit.runner.process.Cancellation;
import dev.jlit.runner.process.ProcessScope;
import dev.jlit.runner.result.LineEvents;
import dev.jlit.runner.result.ScriptResult;
import dev.jlit.runner.shell.syntax.ShellText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs scripts. Calls share nothing, so any number may run at once, also in one scope. */
public final class Shell {
  private Shell() {}

  /**
   * Runs the lines on this thread. Whatever goes wrong in them is part of the result. If the thread
   * is interrupted, the scope is cancelled.
   */
  public static ScriptResult run(
      List<ShellLine> lines, ShellOptions options, ProcessScope scope, LineEvents events) {
    if (!options.external() && Comparisons.occurIn(lines)) {
      scope.layouts().expectComparison();
    }
    Cancellation.Interruptible interruptible = scope.cancellation().interruptThisThread();
    boolean interruptedByCaller = false;
    try {
      ScriptResult result =
          options.external()
              ? new ExternalShell(options, scope, events).run(lines)
              : new InternalShell(options, scope, events).run(lines);
      interruptedByCaller = !scope.isCancelled() && Thread.interrupted();
      if (interruptedByCaller) {
        scope.cancel();
      }
      return result;
    } finally {
      interruptible.close();
      if (interruptedByCaller) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /**
   * Finds the substitutions with which {@code lit.llvm} would have put a tool's path for its name,
   * and which leave the name since the tool is built in.
   */
  public static Map<String, String> toolsByPath(List<Substitution> substitutions) {
    Map<String, String> patterns = new HashMap<>();
    for (Substitution substitution : substitutions) {
      String command = substitution.replacement();
      String name = command.indexOf(' ') < 0 ? command : command.substring(0, command.indexOf(' '));
      if (ShimmedTools.NAMES.contains(name)
          && substitution.pattern().contains("\\b" + name + "\\b")) {
        patterns.put(name, substitution.pattern());
      }
    }
    return patterns;
  }

  /**
   * Whether the substituted line may run beside the other lines of its test: it parses, leaves the
   * shell's state alone, redirects output to no file but {@code /dev/null}, and names no command
   * that changes files or runs a script, and no file after {@code -o}.
   */
  public static boolean isIndependent(ShellText text) {
    return Independence.holdsFor(text);
  }
}
