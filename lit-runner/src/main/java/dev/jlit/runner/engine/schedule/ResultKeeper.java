package dev.jlit.runner.engine.schedule;

import dev.jlit.runner.engine.explain.FingerprintStore;
import dev.jlit.runner.os.process.TemporaryFolder;
import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.ScriptResult;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.util.TextStore;

/**
 * Decides how much of each result a run holds, so that any number of loud failures fit its heap.
 */
final class ResultKeeper {
  private static final int MAX_NOTE_CHARS = 4000;

  private final boolean keepsPassingOutput;
  private final TextStore logs;

  ResultKeeper(boolean keepsPassingOutput, TemporaryFolder folder) {
    this.keepsPassingOutput = keepsPassingOutput;
    logs = new TextStore(folder::newFile);
  }

  /** Past the budget, a result keeps its diagnosis and its log, but not its commands. */
  TestResult keep(TestResult result) {
    if (result.parts().isEmpty()) {
      return keepOne(result);
    }
    return keepOne(result.withParts(result.parts().stream().map(this::keepOne).toList()));
  }

  private TestResult keepOne(TestResult whole) {
    TestResult result =
        whole.diagnosis().fingerprints().isEmpty() ? whole : FingerprintStore.keep(whole, logs);
    if (result.note().length() > MAX_NOTE_CHARS) {
      // A format without RUN lines puts all of a program's output there.
      String start = result.note().substring(0, MAX_NOTE_CHARS) + "\n[the log has the rest]";
      return result.withoutCommands(logs.keep(result.log())).withNote(start);
    }
    if (!keepsPassingOutput
        && (result.code() == ResultCode.PASS || result.code() == ResultCode.XFAIL)) {
      return result.withoutCommands(null);
    }
    return logs.admits(size(result)) ? result : result.withoutCommands(logs.keep(result.log()));
  }

  private static long size(TestResult result) {
    long chars = 0;
    for (ScriptResult attempt : result.attempts()) {
      for (RunLineResult line : attempt.runLines()) {
        for (CommandResult command : line.commands()) {
          chars += line.command().length() + size(command);
        }
      }
    }
    return chars;
  }

  private static long size(CommandResult command) {
    long chars = command.stdout().length();
    chars += command.stderr().length();
    chars += command.output().piped().length();
    for (CommandResult.RedirectedOutput file : command.redirected()) {
      chars += file.longerText().length();
    }
    for (CommandResult.InnerCheck inner : command.output().innerChecks()) {
      chars += inner.result().input().text().length();
    }
    if (command.check() != null) {
      chars += command.check().input().text().length();
    }
    return chars;
  }
}
