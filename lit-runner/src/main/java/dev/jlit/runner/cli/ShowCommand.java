package dev.jlit.runner.cli;

import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.rewrite.record.RecordedCheck;
import dev.jlit.runner.rewrite.record.Recording;
import dev.jlit.runner.rewrite.record.RecordingRun;
import dev.jlit.runner.run.Target;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.toolchain.jobs.JobsTool;
import dev.jlit.runner.workflow.Workflow;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "show",
    sortOptions = false,
    description = "Runs a test up to a RUN line, and prints what that line's FileCheck received.")
final class ShowCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "FILE:LINE",
      arity = "1",
      description = "A test and one of its RUN lines.")
  String place = "";

  @Option(names = "--jobs", description = "Print it as the table of jlit jobs.")
  boolean jobs;

  @Option(names = "--flags", description = "Print it as jlit jobs --flags does.")
  boolean flags;

  private final Host host;
  private final SettingOptions settingFlags;

  ShowCommand(Host host, SettingOptions settingFlags) {
    this.settingFlags = settingFlags;
    this.host = host;
  }

  @Override
  public Integer call() throws IOException {
    List<Target> targets = Targets.parse(List.of(place));
    if (targets.get(0).lastLine() == 0) {
      throw new JlitException("name a RUN line, as in jlit show " + place + ":3");
    }
    ProcessScope scope = new ProcessScope();
    Signals signals = new Signals(scope.cancellation());
    try (signals;
        Workflow workflow = host.open(targets, settingFlags.runOptions(host), scope)) {
      Session run = workflow.session();
      List<Recording> recordings = RecordingRun.record(run, run.discovered());
      int status = run.isCancelled() ? Main.ERROR : Main.PASSED;
      for (Recording recording : recordings) {
        if (recordings.size() > 1) {
          host.say("jlit: " + recording.test().id().fullName());
        }
        status = Math.max(status, show(recording));
      }
      return status;
    }
  }

  private int show(Recording recording) throws IOException {
    RunLineResult line = namedLine(recording);
    for (CommandResult culprit : line.failures()) {
      host.say("jlit: warning: " + culprit.program() + " exited with " + culprit.status());
      host.err().print(culprit.stderr());
    }
    List<RecordedCheck> checks =
        recording.checks().stream()
            .filter(check -> check.site().line().line() == line.line())
            .toList();
    if (checks.isEmpty()) {
      throw new JlitException(place + ": " + whyNothing(recording.test(), line));
    }
    int status = Main.PASSED;
    for (RecordedCheck check : checks) {
      try (InputStream input = Files.newInputStream(check.input())) {
        if (jobs || flags) {
          status |= JobsTool.print(input, flags, host.out(), host.err());
        } else {
          input.transferTo(host.out());
        }
      }
    }
    return status;
  }

  /** A number may be that of a line that continues a RUN line. */
  private RunLineResult namedLine(Recording recording) {
    TestResult result = recording.result();
    RunLineResult named = null;
    for (RunLineResult line : result.runLines()) {
      named = line.line() > 0 && line.line() <= recording.test().lastLine() ? line : named;
    }
    if (named == null) {
      throw new JlitException(place + " did not run: " + result.code() + ": " + result.reason());
    }
    return named;
  }

  private static String whyNothing(TestCase test, RunLineResult line) {
    if (!line.problem().isEmpty()) {
      return line.problem();
    }
    return test.config().externalShell()
        ? "jlit cannot see into the pipes of an external shell; run this instead: " + line.command()
        : "this RUN line gave nothing to a FileCheck that must pass: " + line.command();
  }
}
