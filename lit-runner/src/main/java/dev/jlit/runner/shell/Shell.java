package dev.jlit.runner.shell;

import dev.jlit.runner.os.process.Cancellation;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.result.LineEvents;
import dev.jlit.runner.result.ScriptResult;
import dev.jlit.runner.shell.bash.ExternalShell;
import dev.jlit.runner.shell.common.Comparisons;
import dev.jlit.runner.shell.common.Independence;
import dev.jlit.runner.shell.common.ShellLine;
import dev.jlit.runner.shell.common.ShellOptions;
import dev.jlit.runner.shell.internal.InternalShell;
import dev.jlit.runner.shell.syntax.ShellText;
import java.util.List;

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
   * Whether the substituted line may run beside the other lines of its test: it parses, leaves the
   * shell's state alone, redirects output to no file but {@code /dev/null}, and names no command
   * that changes files or runs a script, and no file after {@code -o}.
   */
  public static boolean isIndependent(ShellText text) {
    return Independence.holdsFor(text);
  }
}
