package dev.jlit.runner.shell.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.os.process.Child;
import dev.jlit.runner.os.process.DeviceDemand;
import dev.jlit.runner.os.process.JavaMains;
import dev.jlit.runner.os.process.JvmStarter;
import dev.jlit.runner.os.process.Launch;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.os.process.Pump;
import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.Termination;
import dev.jlit.runner.shell.common.FileCheckTool;
import dev.jlit.runner.shell.common.NeverStarted;
import dev.jlit.runner.shell.common.NoVerdict;
import dev.jlit.runner.shell.common.ShellOptions;
import dev.jlit.runner.shell.internal.Redirects.Standard;
import dev.jlit.runner.shell.internal.Redirects.Target;
import dev.jlit.runner.shell.internal.Redirects.ToFile;
import dev.jlit.runner.shell.shim.ShimServer;
import dev.jlit.runner.shell.shim.ToolShims;
import dev.jlit.runner.util.IoErrors;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A command that runs as a process. */
final class ProgramStage extends Stage {
  private final Path program;
  private final ShellState state;
  private final ShellOptions options;
  private final ProcessScope scope;
  private @Nullable Child child;
  private @Nullable ShimServer server;
  private List<CommandResult.InnerCheck> innerChecks = List.of();
  private @Nullable WatchedOutputs watched;
  private JvmStarter.@Nullable Start jvm;

  ProgramStage(
      Call call,
      Redirects redirects,
      Path program,
      ShellState state,
      ShellOptions options,
      ProcessScope scope) {
    super(call, redirects);
    this.program = program;
    this.state = state;
    this.options = options;
    this.scope = scope;
  }

  /** Looks on the call's PATH, or on the shell's if the call has none. */
  static Path find(Call call, ShellState state) throws NoVerdict {
    String name = call.name();
    String ownPath = Programs.pathVariable(call.environment());
    String path = ownPath.isEmpty() ? Programs.pathVariable(state.environment()) : ownPath;
    Optional<Path> file = Programs.find(name, path, state.folder());
    if (file.isPresent()) {
      return file.get();
    }
    if (!Programs.isBareName(name) && state.folder().resolve(name).toFile().exists()) {
      throw NoVerdict.refusal(
          Programs.cannotStart(state.folder().resolve(name), "Permission denied"));
    }
    throw NoVerdict.missingTool(name);
  }

  /** Lets later commands share its address layout, unless it changes what these arguments name. */
  void sharesLayoutUnlessItWrites(List<String> args) {
    watched = new WatchedOutputs(args, call.environment(), state.folder(), options);
  }

  @Override
  void start(Pump pump) throws IOException, NoVerdict {
    boolean piped = redirects.stdin() == Standard.IN;
    if (input != null && !piped) {
      input.reader().close();
    }
    if (output != null
        && redirects.stdout() != Standard.OUT
        && redirects.stderr() != Standard.OUT) {
      output.writer().close();
    }
    Launch launch = options.wrap(launch());
    OutputStream stderr = stream(redirects.merged() ? Standard.NULL : redirects.stderr());
    try {
      child = pump.start(launch, piped ? input : null, stream(redirects.stdout()), stderr);
      if (watched == null) {
        child.ruleOutLayout();
      }
    } catch (IOException e) {
      pump.refuseIfStopped();
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      if (cause instanceof FileNotFoundException || cause instanceof FileSystemException) {
        throw (IOException) cause; // A redirect, or a file of jlit's own.
      }
      throw NoVerdict.refusal(Programs.cannotStart(program, String.valueOf(cause.getMessage())));
    }
  }

  @Override
  Termination termination() throws NoVerdict {
    Termination end = Objects.requireNonNull(child).termination();
    if (end instanceof Termination.Undecided undecided) {
      throw undecided.status() == Programs.NOT_STARTED
          ? NoVerdict.refusal(undecided.cause())
          : NoVerdict.unresolved(undecided.cause());
    }
    requireVerdictsOfShims();
    // A wrapper may have changed the JVM's status.
    if (jvm == null || end.status() == 1) {
      requireMainsStart();
    }
    if (end instanceof Termination.Killed killed
        && call.needsWaitStatus()
        && !call.expectsCrash()) {
      String how =
          Programs.WINDOWS
              ? "crashed with status 0x" + Integer.toHexString(killed.status())
              : "killed by signal " + killed.signal();
      byte[] why = ("not: " + how + "; only 'not --crash' accepts that\n").getBytes(UTF_8);
      stderrLog.write(why, 0, why.length);
    } else if (NeverStarted.fits(end.status())) {
      requireStarted(end.status());
    }
    return end;
  }

  @Override
  void release() {
    if (jvm != null) {
      jvm.ended().run();
    }
    if (child != null && child.startedWarm() && watched != null && watched.mayHaveChanged()) {
      child.ruleOutLayout();
    }
    if (server != null) {
      server.close();
    }
  }

  private void requireVerdictsOfShims() throws NoVerdict {
    if (server != null) {
      server.close();
      server.requireWhole();
      NoVerdict undecided = server.firstUndecided();
      if (undecided != null) {
        throw NoVerdict.unresolved(undecided.text());
      }
      innerChecks = server.takeLine(0).failedChecks;
    }
  }

  @Override
  List<CommandResult.InnerCheck> innerChecks() {
    return innerChecks;
  }

  @Override
  boolean startedWarm() {
    return child != null && child.startedWarm();
  }

  private void requireMainsStart() throws NoVerdict {
    try {
      scope.requireMainsStart(call.argv(), state.folder(), call.environment());
    } catch (IOException e) {
      if (!scope.isCancelled()) {
        throw NoVerdict.unresolved(Programs.cannotStart("java", IoErrors.describe(e)));
      }
    }
  }

  private void requireStarted(int status) throws NoVerdict {
    String errors = errorText();
    String cause = NeverStarted.notLoaded(program, status, errors);
    if (cause == null && status == Programs.NOT_STARTED && !call.negations().isEmpty()) {
      cause =
          redirects.stderr() == Redirects.Standard.NULL
              ? NeverStarted.presumed("'" + program + "'", status)
              : NeverStarted.missingTool(status, errors);
    }
    if (cause != null) {
      throw NoVerdict.refusal(cause);
    }
  }

  private Launch launch() throws IOException, NoVerdict {
    jvm = prepareJvm();
    Map<String, String> environment = jvm == null ? call.environment() : jvm.environment();
    String arguments = String.join(" ", call.args());
    if (jvm == null) {
      environment = ToolShims.addMains(environment, scope.mainsNamedIn(arguments), options);
    }
    DeviceDemand demand = DeviceDemand.in(arguments);
    environment = demand.isNone() ? environment : ToolShims.addLeasing(environment, options);
    if (!demand.isNone() || state.shimsNamed() || ToolShims.mayBeCalledBy(call.args())) {
      server =
          new ShimServer(
              ToolShims.addIfMissing(environment, state.folder(), options),
              options,
              scope,
              FileCheckTool.CrossCheck.of(options, scope),
              List.of(demand));
      environment = server.environment();
    }
    if (Programs.WINDOWS && !state.limitCommands().isEmpty()) {
      throw NoVerdict.refusal("'umask' and 'ulimit' are not supported on Windows");
    }
    Launch.Streams streams =
        new Launch.Streams(
            redirects.stdin() instanceof ToFile source ? Redirect.from(source.file) : Redirect.PIPE,
            forProcess(redirects.stdout()),
            redirects.merged() ? Redirect.PIPE : forProcess(redirects.stderr()),
            redirects.merged());
    Launch.SignalWatch signals =
        call.expectsCrash()
            ? Launch.SignalWatch.EXPECTED
            : call.needsWaitStatus() ? Launch.SignalWatch.TOLD_APART : Launch.SignalWatch.IGNORED;
    return new Launch(
        program,
        jvm == null ? call.argv() : jvm.argv(),
        state.folder(),
        environment,
        !call.cleared(),
        streams,
        state.limitCommands(),
        signals);
  }

  /** Null unless the command is a main class. */
  private JvmStarter.@Nullable Start prepareJvm() throws NoVerdict {
    JavaMains.Call main = scope.findMain(call.argv()).orElse(null);
    try {
      return main == null
          ? null
          : main.starter().prepare(main.args(), state.folder(), call.environment(), scope);
    } catch (IOException e) {
      throw NoVerdict.refusal(Programs.cannotStart(call.name(), IoErrors.describe(e)));
    }
  }

  private static Redirect forProcess(Target target) {
    if (target instanceof ToFile file) {
      return file.forProcess();
    }
    return target == Standard.NULL ? Redirect.DISCARD : Redirect.PIPE;
  }
}
