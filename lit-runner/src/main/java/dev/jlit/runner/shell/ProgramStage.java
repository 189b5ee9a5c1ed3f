package dev.jlit.runner.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.process.Child;
import dev.jlit.runner.process.Launch;
import dev.jlit.runner.process.Programs;
import dev.jlit.runner.process.Pump;
import dev.jlit.runner.shell.Redirects.Standard;
import dev.jlit.runner.shell.Redirects.Target;
import dev.jlit.runner.shell.Redirects.ToFile;
import dev.jlit.runner.shell.syntax.Negation;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A command that runs as a process. */
final class ProgramStage extends Stage {
  private final Program program;
  private final ShellState state;
  private final ShellOptions options;
  private @Nullable WaitStatus waitStatus;
  private @Nullable Child child;

  ProgramStage(
      Call call, Redirects redirects, Program program, ShellState state, ShellOptions options) {
    super(call, redirects);
    this.program = program;
    this.state = state;
    this.options = options;
  }

  @Override
  void start(Pump pump, Rest rest) throws IOException, LineAbort {
    boolean piped = redirects.stdin() == Standard.IN;
    if (input != null && !piped) {
      input.reader().close();
    }
    if (output != null
        && redirects.stdout() != Standard.OUT
        && redirects.stderr() != Standard.OUT) {
      output.writer().close();
    }
    Map<String, String> environment = call.environment();
    if (ToolShims.mayBeCalledBy(call.args())) {
      environment = ToolShims.addIfMissing(environment, state.folder(), options);
    }
    Launch launch =
        new Launch(
            argv(environment),
            state.folder(),
            environment,
            !call.cleared(),
            redirects.stdin() instanceof ToFile source ? Redirect.from(source.file) : Redirect.PIPE,
            forProcess(redirects.stdout()),
            redirects.merged() ? Redirect.PIPE : forProcess(redirects.stderr()),
            redirects.merged());
    try {
      OutputStream stderr = stream(redirects.merged() ? Standard.NULL : redirects.stderr());
      pump.run(
          launch,
          piped ? input : null,
          stream(redirects.stdout()),
          stderr,
          started -> goOn(started, rest));
    } catch (Aborted e) {
      throw e.abort;
    } catch (IOException e) {
      if (child != null) {
        throw e;
      }
      pump.refuseIfStopped();
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      if (cause instanceof FileNotFoundException badRedirect) {
        throw badRedirect;
      }
      throw Program.cannotStart(program.file().toString(), String.valueOf(cause.getMessage()));
    }
  }

  private void goOn(Child started, Rest rest) throws IOException {
    child = started;
    try {
      rest.run();
    } catch (LineAbort abort) {
      throw new Aborted(abort);
    }
  }

  /** Carries a later command's abort out through the executor, which knows only IOException. */
  private static final class Aborted extends IOException {
    private static final long serialVersionUID = 1L;

    private final LineAbort abort;

    Aborted(LineAbort abort) {
      this.abort = abort;
    }
  }

  @Override
  void run(Pump pump) {}

  @Override
  int status() throws IOException, LineAbort {
    int status = Objects.requireNonNull(child).status();
    boolean crashed =
        waitStatus == null
            ? WaitStatus.crashedOnWindows(status)
            : waitStatus.crashed(program, status);
    if (crashed && waitStatus != null && !call.expectsCrash()) {
      String why =
          "not: killed by signal "
              + WaitStatus.signal(status)
              + "; only 'not --crash' accepts that\n";
      stderrLog.write(why.getBytes(UTF_8));
    }
    return Negation.apply(call.negations(), status, crashed);
  }

  @Override
  void cleanUp() {
    if (waitStatus != null) {
      waitStatus.delete();
    }
  }

  private List<String> argv(Map<String, String> environment) throws IOException, LineAbort {
    List<String> argv = new ArrayList<>(shellPrefix(environment));
    if (!argv.isEmpty()) {
      argv.addAll(Program.restoreOddVariables(environment));
    }
    argv.addAll(Program.wrapper(options));
    argv.addAll(
        argv.isEmpty() ? program.forJvm(environment, state.folder()) : List.of(program.forShell()));
    argv.addAll(call.args());
    return argv;
  }

  /** The sh that sets limits and watches for signals, if either is needed. */
  private List<String> shellPrefix(Map<String, String> environment) throws IOException, LineAbort {
    List<String> limits = state.limitCommands();
    if (Programs.WINDOWS && !limits.isEmpty()) {
      throw LineAbort.refusal("'umask' and 'ulimit' are not supported on Windows");
    }
    if (Programs.WINDOWS || (limits.isEmpty() && !call.needsWaitStatus())) {
      return List.of();
    }
    StringBuilder setUp = new StringBuilder(environment.containsKey("PWD") ? "" : "unset PWD;");
    for (String limit : limits) {
      setUp.append(limit).append(" || exit 127;");
    }
    if (!call.needsWaitStatus()) {
      return List.of("/bin/sh", "-c", setUp + "exec \"$@\"", "sh");
    }
    waitStatus = new WaitStatus(options.environment());
    return waitStatus.wrapper(setUp.toString(), call.expectsCrash());
  }

  private static Redirect forProcess(Target target) {
    if (target instanceof ToFile file) {
      return file.forProcess();
    }
    return target == Standard.NULL ? Redirect.DISCARD : Redirect.PIPE;
  }
}
