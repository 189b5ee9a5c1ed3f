package dev.jlit.runner.shell.bash;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.filecheck.Result;
import dev.jlit.runner.os.process.DeviceDemand;
import dev.jlit.runner.os.process.Launch;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.os.process.Pump;
import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.Ending;
import dev.jlit.runner.result.LineEvents;
import dev.jlit.runner.result.PipelineResult;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.ScriptResult;
import dev.jlit.runner.result.Termination;
import dev.jlit.runner.shell.common.FileCheckTool;
import dev.jlit.runner.shell.common.NeverStarted;
import dev.jlit.runner.shell.common.NoVerdict;
import dev.jlit.runner.shell.common.PathQuoter;
import dev.jlit.runner.shell.common.ReadFile;
import dev.jlit.runner.shell.common.ScriptRecorder;
import dev.jlit.runner.shell.common.ShellLine;
import dev.jlit.runner.shell.common.ShellOptions;
import dev.jlit.runner.shell.common.XargsGuard;
import dev.jlit.runner.shell.shim.ShimCall;
import dev.jlit.runner.shell.shim.ShimEventLog;
import dev.jlit.runner.shell.shim.ShimServer;
import dev.jlit.runner.shell.shim.ToolShims;
import dev.jlit.runner.util.Exhaustion;
import dev.jlit.runner.util.IoErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One run of a script under bash, with its output divided among the RUN lines. */
public final class ExternalShell {
  private static final int TAIL_CHARS = 200;

  private final ShellOptions options;
  private final ProcessScope scope;
  private final LineEvents events;
  private final ScriptRecorder recorder;
  private final LineSplitter stdout;
  private final LineSplitter stderr = new LineSplitter(false);
  private final List<String> commands = new ArrayList<>();
  private final List<String> argv = new ArrayList<>();

  public ExternalShell(ShellOptions options, ProcessScope scope, LineEvents events) {
    this.recorder = new ScriptRecorder(events);
    this.events = events;
    this.options = options;
    this.scope = scope;
    this.stdout = new LineSplitter(options.wholeOutput());
  }

  public ScriptResult run(List<ShellLine> lines) {
    try {
      if (!lines.isEmpty()) {
        writeScript(lines);
        runScript(lines);
      }
    } catch (NoVerdict abort) {
      recorder.end(abort.ending(false), abort.status(), abort.text());
    } catch (IOException e) {
      Exhaustion.check(e);
      if (scope.isCancelled() || Thread.currentThread().isInterrupted()) {
        recorder.cancel();
      } else {
        recorder.end(Ending.UNRESOLVED, 1, "cannot run " + options.scriptFile() + ": " + e);
      }
    }
    return recorder.finish(lines, true);
  }

  private void writeScript(List<ShellLine> lines) throws IOException, NoVerdict {
    PathQuoter quoter = new PathQuoter();
    for (ShellLine line : lines) {
      XargsGuard.check(line.shell());
      commands.add(ReadFile.forBash(quoter.quote(ToolShims.withPaths(line.text(), options))));
    }
    quoter.refuseHazards();
    String path = Programs.pathVariable(options.environment());
    Optional<Path> bash = Programs.find("bash", path, options.folder());
    if (bash.isEmpty()) {
      bash = Programs.find("bash", Programs.pathVariable(System.getenv()), options.folder());
    }
    if (bash.isEmpty() && Programs.WINDOWS) {
      throw NoVerdict.missingTool("bash");
    }

    argv.add(bash.map(Path::toString).orElse("/bin/sh"));
    argv.add(options.scriptFile().toString());
    options.scriptFile().resolveSibling("").toFile().mkdirs();
    String script = BashScript.of(commands, options, bash.isPresent());
    boolean callsJlit = script.contains("jlit ");
    String functions = callsJlit ? ToolShims.subcommandFunction(options) : "";
    Files.write(options.scriptFile(), (functions + script).getBytes(UTF_8));
  }

  private void runScript(List<ShellLine> lines) throws IOException, NoVerdict {
    FileCheckTool.CrossCheck crossCheck = FileCheckTool.CrossCheck.of(options, scope);
    Map<String, String> environment =
        crossCheck == null
            ? ToolShims.addIfMissing(options.environment(), options.folder(), options)
            : ToolShims.addFirst(options);
    environment =
        ToolShims.addMains(environment, scope.mainsNamedIn(String.join("\n", commands)), options);
    List<DeviceDemand> demands = new ArrayList<>(List.of(DeviceDemand.NONE));
    boolean leases = false;
    for (String command : commands) {
      DeviceDemand demand = DeviceDemand.in(command);
      demands.add(demand);
      leases |= !demand.isNone();
    }
    if (leases) {
      environment = ToolShims.addLeasing(environment, options);
    }
    ShimServer server = new ShimServer(environment, options, scope, crossCheck, demands);
    if (events.wantsOutput()) {
      server.copyInput();
    }
    int status = Programs.KILLED;
    boolean started = false;
    try (server;
        Pump pump = new Pump(scope)) {
      Launch launch =
          options.wrap(
              Launch.of(argv, options.folder(), server.environment(), Launch.Streams.PIPES));
      started = true;
      status = pump.runAlone(launch, stdout, stderr);
    } finally {
      int begun = started ? Math.min(stdout.lines(), lines.size()) : 0;
      for (int i = 0; i < begun; i++) {
        addLine(
            lines.get(i), i, i == begun - 1 ? status : stdout.status(i), server.takeLine(i + 1));
      }
    }
    server.requireWhole();
    NoVerdict undecided = server.firstUndecided();
    if (undecided != null) { // No line has taken it, since the script changed its line's number.
      throw NoVerdict.unresolved(undecided.text());
    }
  }

  private void addLine(ShellLine line, int index, int status, ShimEventLog.Line news) {
    String command = commands.get(index);
    String label = RunLineResult.label(line.line(), line.written());
    String heading =
        (command.isBlank()
                ? label + " has no command after substitutions"
                : command + " # " + label)
            + "\n";
    CommandResult.Output output =
        new CommandResult.Output(
            stdout.text(index), heading + stderr.text(index), "", List.of(), news.failedChecks);
    ShimCall.Served check = checkThatFailed(status, output.stderr(), news);
    CommandResult whole =
        new CommandResult(
            argv,
            argv,
            List.of(),
            (check == null ? options.folder() : check.folder()).toString(),
            new Termination.Exited(status),
            status,
            output,
            List.of(),
            check == null ? null : check.answer().check(),
            false);
    if (events.wantsOutput() && !command.isBlank()) {
      events.printed(
          line.line(), BashOutput.of(whole, command, stderr.text(index), news.copiedCalls));
    }
    List<PipelineResult> pipelines = List.of(new PipelineResult(List.of(whole), status));
    NoVerdict undecided = scope.isCancelled() ? null : whyUndecided(status, output.stderr(), news);
    if (undecided == null) {
      undecided = whyMainCannotStart(command);
    }
    if (undecided == null) {
      recorder.addLine(line, command, status, pipelines, null);
    } else {
      // If the line passed all the same, something turned the lack of a verdict into success.
      Ending ending = undecided.ending(status == 0);
      recorder.addLine(
          line, command, status == 0 ? 1 : status, pipelines, ending, undecided.text());
    }
  }

  private @Nullable NoVerdict whyMainCannotStart(String command) {
    try {
      scope.requireMainsStart(List.of("bash", command), options.folder(), options.environment());
      return null;
    } catch (IOException e) {
      return scope.isCancelled()
          ? null
          : NoVerdict.refusal(Programs.cannotStart("java", IoErrors.describe(e)));
    }
  }

  private static @Nullable NoVerdict whyUndecided(
      int status, String trace, ShimEventLog.Line news) {
    if (news.noVerdict != null) {
      return news.noVerdict;
    }
    String cause = status == 0 ? null : NeverStarted.missingTool(status, trace);
    cause = cause == null ? NeverStarted.notRunByBash(trace) : cause;
    for (int own : news.statuses) {
      if (cause == null && NeverStarted.isShellsStatus(own)) {
        cause = NeverStarted.presumed("a command", own);
      }
    }
    if (cause == null && news.unstarted) {
      cause = "a command ended with status 126 or 127, that of a program which could not start";
    }
    return cause == null ? null : NoVerdict.refusal(cause);
  }

  /** The line's last call, if that was a FileCheck whose mismatch alone made the line fail. */
  private static ShimCall.@Nullable Served checkThatFailed(
      int status, String trace, ShimEventLog.Line news) {
    ShimCall.Served last = news.lastCall;
    Result check = last == null ? null : last.answer().check();
    if (last == null || check == null || check.failures().isEmpty()) {
      return null;
    }
    boolean alone = news.statuses.size() - Collections.frequency(news.statuses, 0) == 1;
    String lastWords = last.stderr().substring(Math.max(0, last.stderr().length() - TAIL_CHARS));
    return alone && status == last.answer().status() && trace.endsWith(lastWords) ? last : null;
  }
}
