package dev.jlit.runner.shell.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.os.process.Capture;
import dev.jlit.runner.os.process.DeviceDemand;
import dev.jlit.runner.os.process.DeviceLender;
import dev.jlit.runner.os.process.Pipe;
import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.os.process.Pump;
import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.CommandResult.RedirectedOutput;
import dev.jlit.runner.result.Negation;
import dev.jlit.runner.result.PipelineResult;
import dev.jlit.runner.result.Termination;
import dev.jlit.runner.shell.common.Independence;
import dev.jlit.runner.shell.common.NoVerdict;
import dev.jlit.runner.shell.common.PathQuoter;
import dev.jlit.runner.shell.common.ReadFile;
import dev.jlit.runner.shell.common.ShellOptions;
import dev.jlit.runner.shell.internal.Redirects.Target;
import dev.jlit.runner.shell.internal.Redirects.ToFile;
import dev.jlit.runner.shell.shim.ToolShims;
import dev.jlit.runner.shell.syntax.CommandPrefix;
import dev.jlit.runner.shell.syntax.Syntax.Command;
import dev.jlit.runner.shell.syntax.Syntax.Word;
import dev.jlit.runner.util.IoErrors;
import dev.jlit.runner.util.OneWord;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** One run of one pipeline. Its processes run at once, and its in-process commands in turn. */
final class PipelineRun {
  private static final int MAX_COMMANDS = 200;

  private final ShellOptions options;
  private final ShellState state;
  private final ListRun.Setting setting;
  private final Path folder;
  private final List<Command> commands;
  private final List<Stage> stages = new ArrayList<>();
  private final List<List<String>> shownWords = new ArrayList<>();

  /** The index of the command being worked on, which a refusal is about. */
  private int current;

  private DeviceLender.@Nullable Loan loan;

  PipelineRun(ListRun.Setting setting, List<Command> commands) {
    this.setting = setting;
    this.options = setting.options();
    this.state = setting.state();
    this.folder = state.folder();
    this.commands = commands;
  }

  PipelineResult run() throws NoVerdict {
    try {
      borrowDevices();
      plan();
      markCheckedProgram();
      execute();
      return collect();
    } catch (FileNotFoundException e) {
      throw NoVerdict.unresolved("cannot open " + IoErrors.describe(e));
    } catch (IOException e) {
      throw NoVerdict.unresolved(IoErrors.describeWithFile(e));
    } catch (InvalidPathException e) {
      throw NoVerdict.unresolved(String.valueOf(e.getMessage()));
    } finally {
      for (Stage stage : stages) {
        stage.release();
        stage.dropPiped();
      }
      if (loan != null) {
        loan.close();
      }
    }
  }

  /** After {@link #run} has thrown, whether the command at fault was expected to fail. */
  boolean wasNegated() {
    if (current < stages.size() && stages.get(current) instanceof SubshellStage subshell) {
      return subshell.wasNegated();
    }
    return current < commands.size() && !commands.get(current).prefix().negations().isEmpty();
  }

  boolean isAlone() {
    return commands.size() == 1;
  }

  /** The pipelines that ran in its subshells. */
  List<PipelineResult> innerResults() {
    List<PipelineResult> results = new ArrayList<>();
    for (Stage stage : stages) {
      if (stage instanceof SubshellStage subshell) {
        results.addAll(subshell.results());
      }
    }
    return results;
  }

  /** The refused command alone, or else what each had printed when it was stopped. */
  PipelineResult stoppedBy(NoVerdict abort) {
    Termination end =
        new Termination.Undecided(
            setting.scope().isCancelled() ? Programs.KILLED : abort.status(), abort.text());
    List<CommandResult> results = new ArrayList<>();
    if (!abort.isRefusal()) {
      for (int i = 0; i < stages.size(); i++) {
        results.add(resultOf(i, end, true));
      }
    } else if (current < stages.size()) {
      Capture stderr = stages.get(current).stderrLog;
      byte[] cause = (stderr.text().contains(abort.text()) ? "" : abort.text()).getBytes(UTF_8);
      stderr.write(cause, 0, cause.length);
      results.add(resultOf(current, end, true));
    } else {
      List<String> words = shownWords.get(current);
      CommandPrefix prefix = commands.get(current).prefix();
      results.add(
          new CommandResult(
              words,
              words.subList(prefix.length(), words.size()),
              prefix.negations(),
              folder.toString(),
              end,
              end.status(),
              new CommandResult.Output("", abort.text()),
              List.of(),
              null,
              false));
    }
    return new PipelineResult(results, end.status());
  }

  /** The commands run at once and may feed each other, so they share what the greediest needs. */
  private void borrowDevices() throws IOException {
    for (Command command : commands) {
      if (command.prefix().leases()) {
        StringJoiner text = new StringJoiner(" ");
        commands.forEach(each -> revealed(each.words()).forEach(text::add));
        String program = new File(OneWord.reveal(command.name())).getName();
        loan = setting.scope().deviceLender().borrow(DeviceDemand.in(text.toString()), program);
        return;
      }
    }
  }

  private void plan() throws IOException, NoVerdict {
    if (commands.size() > MAX_COMMANDS) {
      throw NoVerdict.unresolved("a pipeline may have at most " + MAX_COMMANDS + " commands");
    }
    Stages planner = new Stages(setting);
    for (current = 0; current < commands.size(); current++) {
      Command command = commands.get(current);
      shownWords.add(revealed(command.words()));
      try {
        List<Word> words =
            PathQuoter.quoteScriptsIn(ReadFile.expandIn(withShimPaths(command), folder));
        shownWords.set(current, revealed(words));
        Call call = Call.of(words, state, options, loan);
        Stage stage = planner.plan(call, command, current == 0, current == commands.size() - 1);
        if (options.wholeOutput()) {
          stage.stdoutLog.keepWhole();
        }
        stages.add(stage);
      } catch (NoVerdict e) {
        for (Stage earlier : stages) {
          Stages.touchOutputs(earlier.redirects);
        }
        throw e;
      }
    }
  }

  /** Finds the program whose output can meet no other command's, as far as the script tells. */
  private void markCheckedProgram() {
    int last = stages.size() - 1;
    boolean checked = stages.get(last) instanceof JavaStage check && check.isCheck();
    if (setting.singleOutput()
        && (checked || last == 0)
        && stages.get(0) instanceof ProgramStage program) {
      program.sharesLayoutUnlessItWrites(
          SingleOutput.apartFromOutput(program.call.args(), options));
    } else if (checked
        && last > 0
        && stages.get(last - 1) instanceof ProgramStage program
        && !stages.get(last).printsToFile()
        && !program.printsToFile()
        && !Independence.changesFiles(commands.get(last - 1))) {
      program.sharesLayoutUnlessItWrites(program.call.args());
    }
  }

  /** The shell runs a built-in by its name, but a program such as llvm-reduce needs a file. */
  private List<Word> withShimPaths(Command command) {
    if (options.toolsByPath().isEmpty()) {
      return command.words();
    }
    List<Word> words = new ArrayList<>(command.words());
    for (int i = command.prefix().length() + 1; i < words.size(); i++) {
      Word word = words.get(i);
      String text = ToolShims.withPaths(word.text(), options);
      if (!text.equals(word.text())) {
        words.set(i, new Word(text, word.glob()));
        state.noteShimNamed();
      }
    }
    return words;
  }

  private void execute() throws IOException, NoVerdict {
    try (Pump pump = new Pump(setting.scope())) {
      for (int i = 1; i < stages.size(); i++) {
        Pipe pipe = pump.newPipe();
        if (setting.tap() != null) {
          pipe.copyTo(stages.get(i - 1).keepPiped());
        }
        stages.get(i - 1).output = pipe;
        stages.get(i).input = pipe;
      }
      for (current = 0; current < stages.size(); current++) {
        stages.get(current).start(pump);
      }
      for (current = 0; current < stages.size(); current++) {
        pump.refuseIfStopped();
        stages.get(current).run(pump);
      }
      pump.finish();
    }
  }

  private PipelineResult collect() throws NoVerdict {
    List<Termination> ends = new ArrayList<>();
    boolean anyFailed = false;
    int status = 0;
    for (current = 0; current < stages.size(); current++) {
      ends.add(stages.get(current).termination());
      int own = Negation.apply(stages.get(current).call.negations(), ends.get(current));
      anyFailed |= own != 0;
      status = own == 0 && options.pipefail() ? status : own;
    }
    List<CommandResult> results = new ArrayList<>();
    for (int i = 0; i < stages.size(); i++) {
      results.add(resultOf(i, ends.get(i), anyFailed));
      if (setting.tap() != null) {
        setting.tap().accept(stages.get(i).printed(results.get(i)));
      }
    }
    return new PipelineResult(results, status, options.pipefail());
  }

  private CommandResult resultOf(int index, Termination end, boolean keepsPiped) {
    Stage stage = stages.get(index);
    int status = Negation.apply(stage.call.negations(), end);
    boolean failed = status != 0 && !(end instanceof Termination.Undecided);
    CommandResult.Output output =
        new CommandResult.Output(
            stage.stdoutText(),
            stage.stderrLog.text(),
            keepsPiped && stage.output != null ? stage.output.sent() : "",
            failed ? redirectedOutputs() : List.of(),
            stage.innerChecks());
    return new CommandResult(
        shownWords.get(index),
        stage.call.argv(),
        stage.call.negations(),
        folder.toString(),
        end,
        status,
        output,
        stage.filesRead(),
        stage.check(),
        stage.startedWarm());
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
    RedirectedOutput start = target instanceof ToFile file ? file.start() : null;
    if (start != null) {
      outputs.add(start);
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
