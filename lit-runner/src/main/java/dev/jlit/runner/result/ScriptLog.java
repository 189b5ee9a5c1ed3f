package dev.jlit.runner.result;

import dev.jlit.runner.result.CommandResult.RedirectedOutput;
import dev.jlit.runner.util.BashForms;

/** Renders a script's result in the format of lit's log, which tools and people know by heart. */
final class ScriptLog {
  private static final int FRAME_WIDTH = 32;

  private ScriptLog() {}

  static String of(ScriptResult script) {
    return "Exit Code: "
        + script.exitStatus()
        + "\n\n"
        + section("stdout", stdout(script, true))
        + section("stderr", stderr(script, true));
  }

  static String stdout(ScriptResult script, boolean traced) {
    boolean isTrace = traced && !script.external();
    StringBuilder text = new StringBuilder();
    for (RunLineResult line : script.runLines()) {
      if (!isTrace) {
        for (CommandResult command : line.commands()) {
          text.append(command.stdout());
        }
      } else if (line.status() != RunLineResult.Status.NOT_RUN) {
        appendLine(text, line, script.outputLimit());
      }
    }
    return text.append(isTrace ? problem(script) : "").toString();
  }

  static String stderr(ScriptResult script, boolean traced) {
    if (traced && !script.external()) {
      return "";
    }
    StringBuilder text = new StringBuilder();
    for (RunLineResult line : script.runLines()) {
      for (CommandResult command : line.commands()) {
        text.append(command.stderr());
      }
    }
    return text.append(problem(script)).toString();
  }

  private static String problem(ScriptResult script) {
    // A refused command's own stderr already says why.
    boolean isSaid = script.problem().isEmpty() || script.ending() == Ending.REFUSED;
    return isSaid ? "" : "# " + script.problem() + "\n";
  }

  private static String section(String stream, String text) {
    return text.isEmpty() ? "" : "Command Output (" + stream + "):\n--\n" + text + "\n--\n";
  }

  private static void appendLine(StringBuilder log, RunLineResult line, int limit) {
    log.append("# ").append(RunLineResult.label(line.line(), line.written()));
    if (line.command().isBlank()) {
      log.append(" has no command after substitutions\n");
      return;
    }
    log.append('\n').append(line.command()).append('\n');
    for (CommandResult command : line.commands()) {
      appendCommand(log, command, limit);
    }
    String note =
        line.status() == RunLineResult.Status.FAILED ? BashForms.note(line.command()) : null;
    if (note != null) {
      log.append("# note: ").append(note).append('\n');
    }
  }

  private static void appendCommand(StringBuilder log, CommandResult command, int limit) {
    log.append("# executed command: ").append(command.commandLine()).append('\n');
    if (command.warm()) {
      log.append("# note: started warm\n");
    }
    for (RedirectedOutput file : command.redirected()) {
      appendFrame(
          log,
          "redirected output from '" + file.file() + "'",
          file.text(),
          file.truncated(),
          limit);
    }
    appendFrame(log, "command stdout", command.stdout(), false, limit);
    appendFrame(log, "command stderr", command.stderr(), false, limit);
    if (command.status() != 0) {
      if (command.stdout().isBlank() && command.stderr().isBlank()) {
        log.append("# note: command had no output on stdout or stderr\n");
      }
      log.append("# error: command failed with exit status: ");
      log.append(command.status()).append('\n');
    }
  }

  private static void appendFrame(
      StringBuilder log, String title, String whole, boolean wasCut, int limit) {
    if (whole.isBlank()) {
      return;
    }
    String text = limit > 0 && whole.length() > limit ? whole.substring(0, limit) : whole;
    boolean truncated = wasCut || text.length() < whole.length();
    appendRule(log, "# .---" + title);
    String colour = "";
    for (String row : (truncated ? text + "\n...\n" : text).lines().toList()) {
      log.append("# | ").append(colour).append(row).append('\n');
      colour = colourAfter(colour + row);
      log.append(colour.isEmpty() ? "" : "\u001b[0m"); // A tool's colour must not stain the frame.
    }
    appendRule(log, truncated ? "# `---data was truncated" : "# `---");
  }

  /** The terminal's code that is still in force at the end of the text, or "". */
  private static String colourAfter(String text) {
    int start = text.lastIndexOf("\u001b[");
    int end = start < 0 ? -1 : text.indexOf('m', start);
    return end > 0 && text.substring(start + 2, end).matches("[0;]*+[1-9][0-9;]*")
        ? text.substring(start, end + 1)
        : "";
  }

  private static void appendRule(StringBuilder log, String start) {
    log.append(start).append("-".repeat(Math.max(0, FRAME_WIDTH - start.length()))).append('\n');
  }
}
