package dev.jlit.runner.result;

import dev.jlit.runner.result.CommandResult.RedirectedOutput;
import dev.jlit.runner.util.BashForms;

/** Renders a script's result in the format of lit's log, which tools and people know by heart. */
final class ScriptLog {
  private static final int FRAME_WIDTH = 32;

  private ScriptLog() {}

  static String of(ScriptResult script) {
    StringBuilder stdout = new StringBuilder();
    StringBuilder stderr = new StringBuilder();
    for (RunLineResult line : script.runLines()) {
      if (script.external()) {
        for (CommandResult command : line.commands()) {
          stdout.append(command.stdout());
          stderr.append(command.stderr());
        }
      } else if (line.status() != RunLineResult.Status.NOT_RUN) {
        appendLine(stdout, line);
      }
    }
    // A refused command's own stderr already says why.
    if (!script.problem().isEmpty() && script.ending() != Ending.REFUSED) {
      (script.external() ? stderr : stdout).append("# ").append(script.problem()).append('\n');
    }
    return "Exit Code: "
        + script.exitStatus()
        + "\n\n"
        + section("stdout", stdout)
        + section("stderr", stderr);
  }

  private static String section(String stream, StringBuilder text) {
    return text.isEmpty() ? "" : "Command Output (" + stream + "):\n--\n" + text + "\n--\n";
  }

  private static void appendLine(StringBuilder log, RunLineResult line) {
    log.append("# ").append(RunLineResult.label(line.line()));
    if (line.command().isBlank()) {
      log.append(" has no command after substitutions\n");
      return;
    }
    log.append('\n').append(line.command()).append('\n');
    for (CommandResult command : line.commands()) {
      appendCommand(log, command);
    }
    String note =
        line.status() == RunLineResult.Status.FAILED ? BashForms.note(line.command()) : null;
    if (note != null) {
      log.append("# note: ").append(note).append('\n');
    }
  }

  private static void appendCommand(StringBuilder log, CommandResult command) {
    log.append("# executed command: ").append(command.commandLine()).append('\n');
    if (command.warm()) {
      log.append("# note: started warm\n");
    }
    for (RedirectedOutput file : command.redirected()) {
      appendFrame(
          log, "redirected output from '" + file.file() + "'", file.text(), file.truncated());
    }
    appendFrame(log, "command stdout", command.stdout(), false);
    appendFrame(log, "command stderr", command.stderr(), false);
    if (command.status() != 0) {
      if (command.stdout().isBlank() && command.stderr().isBlank()) {
        log.append("# note: command had no output on stdout or stderr\n");
      }
      log.append("# error: command failed with exit status: ");
      log.append(command.status()).append('\n');
    }
  }

  private static void appendFrame(StringBuilder log, String title, String text, boolean truncated) {
    if (text.isBlank()) {
      return;
    }
    appendRule(log, "# .---" + title);
    for (String row : (truncated ? text + "\n...\n" : text).lines().toList()) {
      log.append("# | ").append(row).append('\n');
    }
    appendRule(log, truncated ? "# `---data was truncated" : "# `---");
  }

  private static void appendRule(StringBuilder log, String start) {
    log.append(start).append("-".repeat(Math.max(0, FRAME_WIDTH - start.length()))).append('\n');
  }
}
