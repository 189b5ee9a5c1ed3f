package dev.jlit.runner.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.process.Pipe;
import dev.jlit.runner.process.PipeOverflowException;
import dev.jlit.runner.process.ProcessScope;
import dev.jlit.runner.process.Programs;
import dev.jlit.runner.process.Pump;
import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.CommandResult.RedirectedOutput;
import dev.jlit.runner.result.Ending;
import dev.jlit.runner.shell.Redirects.Target;
import dev.jlit.runner.shell.Redirects.ToFile;
import dev.jlit.runner.shell.syntax.Syntax.Command;
import dev.jlit.runner.shell.syntax.Syntax.Word;
import dev.jlit.runner.util.OneWord;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One run of one pipeline. Its processes run at once, and its in-process commands in turn. */
final class PipelineRun {
  private static final int MAX_COMMANDS = 200;
  private static final int REDIRECTED_BYTES_SHOWN = 1024;

  private final ShellOptions options;
  private final ShellState state;
  private final ProcessScope scope;
  private final Path folder;
  private final List<CommandResult> log;
  private final List<Stage> stages = new ArrayList<>();
  private final List<List<String>> shownWords = new ArrayList<>();

  /** The index of the command being worked on, which a refusal is about. */
  private int current;

  /** The results of the commands are added to {@code log}, also when the line is aborted. */
  PipelineRun(ShellOptions options, ShellState state, ProcessScope scope, List<CommandResult> log) {
    this.options = options;
    this.state = state;
    this.scope = scope;
    this.folder = state.folder();
    this.log = log;
  }

  /** Returns the pipeline's status. */
  int run(List<Command> commands) throws LineAbort {
    try {
      plan(commands);
      execute();
      return collect();
    } catch (LineAbort abort) {
      throw logged(abort);
    } catch (PipeOverflowException e) {
      throw logged(LineAbort.problem(Ending.FAILED, String.valueOf(e.getMessage())));
    } catch (FileNotFoundException e) {
      throw logged(LineAbort.unresolved("cannot open " + e.getMessage()));
    } catch (IOException | InvalidPathException e) {
      throw logged(LineAbort.unresolved(String.valueOf(e.getMessage())));
    } finally {
      for (Stage stage : stages) {
        stage.cleanUp();
      }
    }
  }

  private void plan(List<Command> commands) throws IOException, LineAbort {
    if (commands.size() > MAX_COMMANDS) {
      throw LineAbort.unresolved("a pipeline may have at most " + MAX_COMMANDS + " commands");
    }
    Stages planner = new Stages(options, state, scope);
    for (current = 0; current < commands.size(); current++) {
      Command command = commands.get(current);
      shownWords.add(revealed(command.words()));
      try {
        List<Word> words = PathQuoter.quoteScriptsIn(ReadFile.expandIn(command.words(), folder));
        shownWords.set(current, revealed(words));
        Call call = Call.of(words, state, options);
        stages.add(planner.plan(call, command.redirections(), commands.size() == 1));
      } catch (LineAbort e) {
        for (Stage earlier : stages) {
          Stages.touchOutputs(earlier.redirects);
        }
        throw e;
      }
    }
  }

  private void execute() throws IOException, LineAbort {
    try (Pump pump = new Pump(scope)) {
      for (int i = 1; i < stages.size(); i++) {
        Pipe pipe = pump.newPipe();
        stages.get(i - 1).output = pipe;
        stages.get(i).input = pipe;
      }
      startFrom(0, pump);
    }
  }

  private void startFrom(int index, Pump pump) throws IOException, LineAbort {
    if (index < stages.size()) {
      current = index;
      stages.get(index).start(pump, () -> startFrom(index + 1, pump));
      return;
    }
    for (current = 0; current < stages.size(); current++) {
      pump.refuseIfStopped();
      stages.get(current).run(pump);
    }
    pump.finish();
  }

  private int collect() throws IOException, LineAbort {
    List<CommandResult> results = new ArrayList<>();
    int status = 0;
    for (current = 0; current < stages.size(); current++) {
      int own = stages.get(current).status();
      results.add(resultOf(current, own, "", own == 0 ? List.of() : redirectedOutputs()));
      status = own == 0 && options.pipefail() ? status : own;
    }
    log.addAll(results);
    return status;
  }

  /** Logs the refused command alone, or else what each had printed when it was stopped. */
  private LineAbort logged(LineAbort abort) {
    if (!abort.ofCommand()) {
      for (int i = 0; i < stages.size(); i++) {
        log.add(resultOf(i, scope.isCancelled() ? Programs.KILLED : 1, "", List.of()));
      }
    } else if (current < stages.size()) {
      log.add(resultOf(current, Programs.NOT_STARTED, abort.text(), List.of()));
    } else {
      List<String> words = shownWords.get(current);
      log.add(new CommandResult(words, folder.toString(), Programs.NOT_STARTED, "", abort.text()));
    }
    return abort;
  }

  private CommandResult resultOf(
      int index, int status, String message, List<RedirectedOutput> redirected) {
    Stage stage = stages.get(index);
    String stderr = stage.stderrLog.text().concat(message);
    return new CommandResult(
        shownWords.get(index),
        folder.toString(),
        status,
        stage.stdoutText(),
        stderr,
        stage.check(),
        redirected);
  }

  private List<RedirectedOutput> redirectedOutputs() {
    List<RedirectedOutput> outputs = new ArrayList<>();
    for (Stage stage : stages) {
      addStart(stage.redirects.stdout(), outputs);
      if (!stage.redirects.merged()) {
        addStart(stage.redirects.stderr(), outputs);
      }
    }
    return outputs;
  }

  private static void addStart(Target target, List<RedirectedOutput> outputs) {
    if (target instanceof ToFile file && file.file.isFile()) {
      try (InputStream input = new FileInputStream(file.file)) {
        String text = new String(input.readNBytes(REDIRECTED_BYTES_SHOWN), UTF_8);
        outputs.add(new RedirectedOutput(file.name, text, input.read() >= 0));
      } catch (IOException unreadable) {
        // It is only an aid in the log.
      }
    }
  }

  private static List<String> revealed(List<Word> words) {
    List<String> texts = new ArrayList<>(words.size());
    for (Word word : words) {
      texts.add(OneWord.reveal(word.text()));
    }
    return texts;
  }
}
