package dev.jlit.runner.shell.internal;

import dev.jlit.filecheck.Result;
import dev.jlit.runner.os.process.Capture;
import dev.jlit.runner.os.process.Pipe;
import dev.jlit.runner.os.process.Pump;
import dev.jlit.runner.os.process.StreamCopy;
import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.Printed;
import dev.jlit.runner.result.Termination;
import dev.jlit.runner.shell.common.NoVerdict;
import dev.jlit.runner.shell.internal.Redirects.Standard;
import dev.jlit.runner.shell.internal.Redirects.Target;
import dev.jlit.runner.shell.internal.Redirects.ToFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One command of a pipeline, from its start to its end. */
abstract sealed class Stage permits JavaStage, ProgramStage, SubshellStage {
  private static final long MAX_PIPED_BYTES = 256 << 20;

  final Call call;
  final Redirects redirects;
  final Capture stdoutLog = new Capture();
  final Capture stderrLog = new Capture();
  @Nullable Pipe input;
  @Nullable Pipe output;
  private @Nullable StreamCopy pipedLog;

  Stage(Call call, Redirects redirects) {
    this.call = call;
    this.redirects = redirects;
  }

  /** Starts what runs by itself. Every stage is started before any is run. */
  void start(Pump pump) throws IOException, NoVerdict {}

  /** Does the work that needs the pump's thread. */
  void run(Pump pump) throws IOException, NoVerdict {}

  /** How it ended. Ask once, after the pump has finished. */
  abstract Termination termination() throws NoVerdict;

  /** Gives back what it holds, however it ended. */
  void release() {}

  /** The diagnostics of a FileCheck that failed. */
  @Nullable Result check() {
    return null;
  }

  /** The failed calls that it made to our FileCheck. */
  List<CommandResult.InnerCheck> innerChecks() {
    return List.of();
  }

  boolean startedWarm() {
    return false;
  }

  final boolean printsToFile() {
    return redirects.stdout() instanceof ToFile || redirects.stderr() instanceof ToFile;
  }

  /** The absolute paths of the files that it is known to have read. */
  List<String> filesRead() {
    return redirects.stdin() instanceof ToFile source ? List.of(source.file.getPath()) : List.of();
  }

  /** The output that no file or later command took. */
  final String stdoutText() {
    return output == null ? stdoutLog.text() : output.unread();
  }

  /** Where a copy of what it pipes must go for {@link #printed} to hold that. */
  final StreamCopy keepPiped() {
    pipedLog = new StreamCopy(Capture.LOG_BYTES, MAX_PIPED_BYTES);
    return pipedLog;
  }

  final void dropPiped() {
    if (pipedLog != null) {
      pipedLog.close();
    }
  }

  final Printed printed(CommandResult result) {
    List<String> files = new ArrayList<>();
    for (Target target : List.of(redirects.stdout(), redirects.stderr())) {
      if (target instanceof ToFile file && !files.contains(file.file.getPath())) {
        files.add(file.file.getPath());
      }
    }
    StreamCopy piped = pipedLog;
    boolean isCut = (piped == null ? stdoutLog.isCut() : piped.isCut()) || stderrLog.isCut();
    Printed.Content stdout =
        () -> piped == null ? new ByteArrayInputStream(stdoutLog.bytes()) : piped.openAt(0);
    return new Printed(result, stdout, result.stderr(), files, isCut ? Printed.TOO_LONG : "");
  }

  /** The start of what it wrote to stderr, wherever that went. */
  final String errorText() {
    if (redirects.stderr() instanceof ToFile file) {
      CommandResult.RedirectedOutput start = file.start();
      return start == null ? "" : start.text();
    }
    return redirects.stderr() != Standard.OUT
        ? stderrLog.text()
        : output == null ? stdoutLog.text() : output.sent();
  }

  /** The stream behind a target that is no file. */
  final OutputStream stream(Target target) {
    if (target == Standard.OUT) {
      return output == null ? stdoutLog : output.writer();
    }
    return target == Standard.ERR ? stderrLog : OutputStream.nullOutputStream();
  }
}
