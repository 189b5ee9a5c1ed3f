package dev.jlit.runner.suite.format;

import dev.jlit.runner.result.Ending;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.ScriptResult;
import dev.jlit.runner.shell.Shell;
import dev.jlit.runner.shell.common.ShellLine;
import dev.jlit.runner.shell.common.ShellOptions;
import dev.jlit.runner.suite.config.TestContext;
import dev.jlit.runner.util.Exhaustion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The independent RUN lines of one test, which several workers take in order. The result is what a
 * single worker would have reported.
 */
final class SharedLines implements TestContext.SharedWork {
  private final List<ShellLine> lines;
  private final ShellOptions options;
  private final TestContext context;
  private final Map<Integer, ScriptResult> results = new HashMap<>();
  private int next;
  private int running;

  SharedLines(List<ShellLine> lines, ShellOptions options, TestContext context) {
    this.lines = lines;
    this.options = options;
    this.context = context;
  }

  @Override
  public synchronized boolean hasUnclaimed() {
    return next < lines.size();
  }

  @Override
  public void work() {
    for (int index = claim(); index >= 0; index = claim()) {
      ShellLine line = lines.get(index);
      try {
        report(index, Shell.run(List.of(line), options, context.scope(), context.lineEvents()));
      } catch (RuntimeException | VirtualMachineError | LinkageError e) {
        report(
            index,
            new ScriptResult(Ending.UNRESOLVED, 1, "jlit failed: " + e, List.of(line.notRun())));
        Exhaustion.check(e);
      }
    }
  }

  private synchronized int claim() {
    if (!hasUnclaimed()) {
      return -1;
    }
    running++;
    return next++;
  }

  private synchronized void report(int index, ScriptResult result) {
    results.put(index, result);
    if (ends(result)) {
      next = lines.size();
    }
    running--;
    notifyAll();
  }

  private boolean ends(ScriptResult result) {
    return result.ending() == Ending.CANCELLED
        || result.ending() == Ending.UNRESOLVED
        || (result.ending() != Ending.PASSED && !options.keepGoing());
  }

  /** Call after {@link #work}: waits for the lines that others took, and joins all in order. */
  synchronized ScriptResult join() throws InterruptedException {
    while (running > 0) {
      wait();
    }
    List<RunLineResult> runLines = new ArrayList<>();
    ScriptResult verdict = new ScriptResult(Ending.PASSED, 0, "", List.of());
    boolean ended = false;
    for (int i = 0; i < lines.size(); i++) {
      ScriptResult result = results.get(i);
      if (ended || result == null) {
        runLines.add(lines.get(i).notRun());
        continue;
      }
      runLines.addAll(result.runLines());
      ended = ends(result);
      if (result.ending().overrides(verdict.ending())) {
        verdict = result;
      }
    }
    return new ScriptResult(verdict.ending(), verdict.exitStatus(), verdict.problem(), runLines);
  }
}
