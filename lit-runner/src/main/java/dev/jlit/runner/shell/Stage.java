package dev.jlit.runner.shell;

import dev.jlit.filecheck.Result;
import dev.jlit.runner.process.Capture;
import dev.jlit.runner.process.Pipe;
import dev.jlit.runner.process.Pump;
import dev.jlit.runner.shell.Redirects.Standard;
import dev.jlit.runner.shell.Redirects.Target;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** One command of a pipeline, from its start to its status. */
abstract sealed class Stage permits JavaStage, ProgramStage {
  final Call call;
  final Redirects redirects;
  final Capture stdoutLog = new Capture();
  final Capture stderrLog = new Capture();
  @Nullable Pipe input;
  @Nullable Pipe output;

  Stage(Call call, Redirects redirects) {
    this.call = call;
    this.redirects = redirects;
  }

  /** The rest of a pipeline's work. */
  @FunctionalInterface
  interface Rest {
    void run() throws IOException, LineAbort;
  }

  /** Starts what runs by itself, then does the rest. Every stage is started before any is run. */
  abstract void start(Pump pump, Rest rest) throws IOException, LineAbort;

  /** Does the work that needs the pump's thread. */
  abstract void run(Pump pump) throws IOException, LineAbort;

  /** The status after any negation, once the pump has finished. */
  abstract int status() throws IOException, LineAbort;

  /** The diagnostics of a FileCheck that failed. */
  @Nullable Result check() {
    return null;
  }

  /** Removes temporary files, however the pipeline ended. */
  void cleanUp() {}

  /** The output that no file or later command took. */
  final String stdoutText() {
    return output == null ? stdoutLog.text() : output.unread();
  }

  /** The stream behind a target that is no file. */
  final OutputStream stream(Target target) {
    if (target == Standard.OUT) {
      return output == null ? stdoutLog : output.writer();
    }
    return target == Standard.ERR ? stderrLog : OutputStream.nullOutputStream();
  }
}
