package dev.jlit.runner.engine.explain;

import dev.jlit.filecheck.Result;
import dev.jlit.filecheck.explain.Terminal;
import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.Ending;
import dev.jlit.runner.result.Negation;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.ScriptResult;
import dev.jlit.runner.result.Termination;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.toolchain.Diagnostics;
import dev.jlit.runner.toolchain.FileCheckMessages;
import dev.jlit.runner.toolchain.ToolNames;
import dev.jlit.runner.util.BashForms;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Finds the cause of one failed RUN line, among its commands or in how its script ended. */
final class FailedLine {
  private static final int DIFF_ROWS = 10;
  private static final int LAST_ROWS = 4;
  private static final int SIGNALLED = 128;

  private static final CommandResult.Output SILENCE = new CommandResult.Output("", "");

  private final TestResult test;
  private final RunLineResult line;
  private final ScriptResult script;
  private final Excerpts excerpts;
  private final List<String> rows = new ArrayList<>();

  FailedLine(TestResult test, RunLineResult line, Excerpts excerpts) {
    this.test = test;
    this.line = line;
    this.script = test.attempts().get(test.attempts().size() - 1);
    this.excerpts = excerpts;
  }

  /** The flag says whether it is the last line that ran. */
  CauseDraft cause(boolean last) {
    String note = script.external() ? null : BashForms.note(line.command());
    CauseDraft cause = find(last);
    return note == null ? cause : cause.withRows(excerpts.paragraph("note: " + note));
  }

  private CauseDraft find(boolean last) {
    if (last && test.code() == ResultCode.TIMEOUT) {
      return stopped(test.note());
    }
    String problem =
        line.problem().isEmpty() && last && script.ending() == Ending.UNRESOLVED
            ? script.problem()
            : line.problem();
    if (!problem.isEmpty()) {
      rows.addAll(excerpts.paragraph(problem));
      return cause(excerpts.summary(problem));
    }
    List<CommandResult> culprits = line.culprits();
    if (culprits.isEmpty()) {
      rows.add("the line failed with status " + line.exitStatus());
      return ownCause(rows.get(0));
    }
    CommandResult culprit = culprits.get(0);
    Result check = culprit.check();
    if (check != null) {
      return ofCheck(culprit, check);
    }
    return script.external() ? underExternalShell(culprit) : ofCommand(culprit);
  }

  private CauseDraft stopped(String why) {
    rows.add(excerpts.summary(why) + " while this line ran");
    for (CommandResult command : line.commands()) {
      List<String> lines = Excerpts.lines(outputOf(command));
      if (!lines.isEmpty() && rows.size() == 1) {
        List<String> last = lines.subList(Math.max(0, lines.size() - LAST_ROWS), lines.size());
        rows.addAll(excerpts.quote(last, lines.size()));
      }
    }
    return cause(excerpts.summary(why));
  }

  private CauseDraft ofCheck(CommandResult command, Result check) {
    FailedCheck failed = new FailedCheck(command, check, excerpts);
    rows.addAll(failed.rows());
    if (failed.hadNoInput() && check.inputFile().equals("<stdin>")) {
      describeSilence(command);
      return ownCause(rows.get(0));
    }
    return new CauseDraft(
        failed.key(),
        failed.summary(),
        List.of(line.line()),
        command(),
        failed.file(),
        failed.line(),
        rows);
  }

  private void describeSilence(CommandResult check) {
    int index = pipeline().indexOf(check);
    if (index == 0) {
      return;
    }
    CommandResult producer = pipeline().get(index - 1);
    rows.set(0, name(producer) + " printed nothing to the pipe, so FileCheck had no input");
    if (!producer.stderr().isBlank()) {
      rows.add("it did print this to stderr, which 2>&1 would send there:");
      rows.addAll(excerpts.quote(producer.stderr()));
    }
  }

  private CauseDraft ofCommand(CommandResult command) {
    String output = outputOf(command);
    String program = command.program();
    if (command.negations().isEmpty() && command.status() == 1) {
      if (program.equals("diff") && command.stderr().isBlank() && !command.stdout().isBlank()) {
        rows.add("diff found differences");
        List<String> changed = DiffExcerpt.of(command.stdout());
        List<String> first = changed.subList(0, Math.min(DIFF_ROWS, changed.size()));
        rows.addAll(excerpts.quote(first, changed.size()));
        return ownCause(rows.get(0));
      }
      if (program.equals("count") && output.startsWith("Expected ")) {
        rows.add("count: " + excerpts.summary(output.strip()));
        return ownCause(rows.get(0));
      }
    }
    // What a command that worked sent on is its product, and no message.
    if (command.termination().status() != 0) {
      output = Diagnostics.saidBy(command);
    }
    String outcome = outcome(name(command), command, output);
    rows.add(outcome + (output.isBlank() ? silence(command) : ":"));
    rows.addAll(excerpts.quote(output));
    List<String> lines = Excerpts.lines(output);
    if (command.status() == Programs.NOT_STARTED && !lines.isEmpty()) {
      return cause(excerpts.summary(lines.get(0)));
    }
    if (command.termination().status() > SIGNALLED) {
      return Diagnostics.crashMessage(lines)
          .map(message -> cause(speaker(command) + " crashed: " + summaryOf(message)))
          .orElseGet(() -> ownCause(outcome));
    }
    if (!command.negations().isEmpty() && command.termination().status() == 0) {
      return cause(outcome(speaker(command), command, output));
    }
    return Diagnostics.firstError(lines)
        .filter(any -> command.negations().isEmpty())
        .map(error -> cause(summaryOf(error)))
        .orElseGet(() -> ownCause(outcome));
  }

  private String outcome(String name, CommandResult command, String output) {
    return switch (negation(command)) {
      case "" ->
          command.termination() instanceof Termination.Threw
              ? name + " threw an exception"
              : name
                  + " failed with status "
                  + Statuses.describe(command.status())
                  + (Diagnostics.reportsCrash(output) ? " and reported a crash" : "");
      case "!" -> name + " succeeded, but `!` expects it to fail";
      case "not" ->
          command.termination().crashed()
              ? name + " crashed, but `not` expects an ordinary failure"
              : name + " succeeded, but `not` expects it to fail";
      case "not --crash" -> name + " did not crash, but `not --crash` expects it to";
      default -> "`" + negation(command) + " " + name + "` failed";
    };
  }

  private String silence(CommandResult command) {
    return command.negations().isEmpty() && command.output().equals(SILENCE)
        ? ", and printed nothing"
        : "";
  }

  /** Bash tells only the line's status and output, in which FileCheck's messages are plain text. */
  private CauseDraft underExternalShell(CommandResult shell) {
    String output = outputOf(shell);
    rows.add(
        "the line failed with status "
            + Statuses.describe(shell.status())
            + (output.isBlank() ? "" : ":"));
    List<String> lines = Excerpts.lines(output);
    List<String> diagnostic = FileCheckMessages.firstDiagnostic(lines);
    rows.addAll(
        diagnostic.isEmpty()
            ? excerpts.quote(output)
            : excerpts.quote(diagnostic, diagnostic.size()));

    if (!diagnostic.isEmpty()) {
      return cause(excerpts.summary(diagnostic.get(0)));
    }
    return Diagnostics.firstError(lines)
        .map(error -> cause(summaryOf(error)))
        .orElseGet(() -> ownCause(rows.get(0)));
  }

  private String outputOf(CommandResult command) {
    if (script.external()) {
      return Diagnostics.saidUnderBash(command);
    }
    return command.stderr().isBlank() ? command.stdout() : command.stderr();
  }

  private String name(CommandResult command) {
    return Terminal.fit(excerpts.clean(command.program()), 40);
  }

  /** A cause names a tool without its version, so that the cells of a matrix share it. */
  private String speaker(CommandResult command) {
    return ToolNames.withoutVersion(name(command));
  }

  private String summaryOf(String error) {
    return excerpts.summary(Diagnostics.withoutToolVersion(error));
  }

  private String command() {
    String program = line.commands().isEmpty() ? "" : line.commands().get(0).argv().get(0);
    String text = line.command().strip();
    // The program's folder would take the room of its arguments.
    if (program.startsWith("/") && text.startsWith(program)) {
      text = text.substring(program.lastIndexOf('/') + 1);
    }
    return Terminal.fit(excerpts.clean(text).replaceAll(" {2,}", " "), 20 * Terminal.WIDTH);
  }

  /** A cause that other failures share if they have the same summary. */
  private CauseDraft cause(String summary) {
    return cause(summary, summary);
  }

  /** A summary such as "exited with 1" does not tell that two failures have one cause. */
  private CauseDraft ownCause(String summary) {
    return cause(test.id().fullName() + ":" + line.line(), summary);
  }

  private CauseDraft cause(String key, String summary) {
    return new CauseDraft(
        key, summary, List.of(line.line()), command(), test.source(), line.line(), rows);
  }

  private static String negation(CommandResult command) {
    return String.join(" ", command.negations().stream().map(Negation::spelling).toList());
  }

  private List<CommandResult> pipeline() {
    return Objects.requireNonNull(line.decider()).commands();
  }
}
