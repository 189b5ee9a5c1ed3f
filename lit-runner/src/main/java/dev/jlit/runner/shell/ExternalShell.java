package dev.jlit.runner.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.process.Launch;
import dev.jlit.runner.process.ProcessScope;
import dev.jlit.runner.process.Programs;
import dev.jlit.runner.process.Pump;
import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.Ending;
import dev.jlit.runner.result.LineEvents;
import dev.jlit.runner.result.PipelineResult;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.ScriptResult;
import dev.jlit.runner.result.Termination;
import dev.jlit.runner.util.Exhaustion;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One run of a script under bash, with its output divided among the RUN lines. */
final class ExternalShell {
  private final ShellOptions options;
  private final ProcessScope scope;
  private final ScriptRecorder recorder;
  private final LineSplitter stdout = new LineSplitter();
  private final LineSplitter stderr = new LineSplitter();
  private final List<String> commands = new ArrayList<>();
  private final List<String> argv = new ArrayList<>();

  ExternalShell(ShellOptions options, ProcessScope scope, LineEvents events) {
    this.recorder = new ScriptRecorder(events);
    this.options = options;
    this.scope = scope;
  }

  ScriptResult run(List<ShellLine> lines) {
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
      commands.add(ReadFile.forBash(quoter.quote(line.text())));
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
    Files.write(
        options.scriptFile(), BashScript.of(commands, options, bash.isPresent()).getBytes(UTF_8));
  }

  private void runScript(List<ShellLine> lines) throws IOException, NoVerdict {
    Path other = options.crossCheck();
    if (other == null) {
      execute(lines, ToolShims.addIfMissing(options.environment(), options.folder(), options));
      return;
    }
    File report = scope.temporaryFolder().newFile().toFile();
    try {
      execute(lines, ToolShims.addForCrossCheck(options, other, report));
      List<String> statuses = Files.readAllLines(report.toPath());
      if (!statuses.isEmpty()) {
        int ours = Integer.parseInt(statuses.get(0));
        throw NoVerdict.unresolved(
            FileCheckTool.disagreement(other, ours, Integer.parseInt(statuses.get(1))));
      }
    } finally {
      report.delete();
    }
  }

  private void execute(List<ShellLine> lines, Map<String, String> environment)
      throws IOException, NoVerdict {
    Launch launch =
        options.wrap(Launch.of(argv, options.folder(), environment, Launch.Streams.PIPES));
    int status = Programs.KILLED;
    try (Pump pump = new Pump(scope)) {
      status = pump.runAlone(launch, stdout, stderr);
    } finally {
      divide(lines, status);
    }
  }

  private void divide(List<ShellLine> lines, int finalStatus) {
    int begun = Math.min(stdout.lines(), lines.size());
    for (int i = 0; i < begun; i++) {
      int line = lines.get(i).line();
      int status = i == begun - 1 ? finalStatus : stdout.status(i);
      String heading = commands.get(i) + " # " + RunLineResult.label(line) + "\n";
      CommandResult.Output output =
          new CommandResult.Output(stdout.text(i), heading + stderr.text(i));
      CommandResult whole =
          new CommandResult(
              argv, options.folder().toString(), new Termination.Exited(status), output);
      String missingTool = status == 0 ? null : NeverStarted.missingTool(status, output.stderr());
      recorder.addLine(
          lines.get(i),
          commands.get(i),
          status,
          List.of(new PipelineResult(List.of(whole), status)),
          missingTool);
    }
  }
}
