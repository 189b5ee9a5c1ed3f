package dev.jlit.runner.cli;

import dev.jlit.runner.ci.baseline.Judgement;
import dev.jlit.runner.ci.baseline.TestJudge;
import dev.jlit.runner.ci.report.Annotations;
import dev.jlit.runner.ci.report.DiffTable;
import dev.jlit.runner.ci.report.Matrix;
import dev.jlit.runner.ci.report.SkipReasons;
import dev.jlit.runner.cli.console.ConsoleListener;
import dev.jlit.runner.cli.console.Display;
import dev.jlit.runner.cli.console.DisplaySettings;
import dev.jlit.runner.cli.console.GateSummary;
import dev.jlit.runner.cli.console.MatrixTable;
import dev.jlit.runner.cli.console.ResultFilter;
import dev.jlit.runner.cli.console.Summary;
import dev.jlit.runner.cli.console.UpdatePrinter;
import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.result.Rerun;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.RunSetup;
import dev.jlit.runner.rewrite.Update;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.support.Message;
import dev.jlit.runner.workflow.FrontEnd;
import dev.jlit.runner.workflow.Setting;
import dev.jlit.runner.workflow.Settings;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The command line as a front end: it prints each step of a run or a merge. */
final class Console implements FrontEnd {
  private final Host host;
  private final Settings settings;
  private final Display display;
  private final List<String> arguments;
  private ResultFilter filter = new ResultFilter(null, false);
  private @Nullable UpdatePrinter updates;

  /** {@code arguments} are the words after {@code jlit}, for a command that the user may paste. */
  Console(Host host, Settings settings, List<String> arguments) {
    this.host = host;
    this.settings = settings;
    this.arguments = arguments;
    display = DisplaySettings.of(settings, host.terminal(), host.wantsColour());
  }

  /** Says which tests are left to the table or the verdict that ends the run. */
  void focusOn(RunSetup setup, Optional<TestJudge> judge, int results) {
    filter = ResultFilter.of(display, setup, judge, results);
  }

  /** Prints the heading, and then each result as it arrives. */
  ConsoleListener newListener(Session session) {
    return new ConsoleListener(session, display, filter, host.out());
  }

  @Override
  public void say(Message message) {
    if (message.level() == Message.Level.OUTPUT) {
      host.out().println(message.text().stripTrailing());
    } else if (message.level() == Message.Level.DEBUG
        || message.level().compareTo(display.threshold()) >= 0) {
      host.say(message);
    }
  }

  @Override
  public void announce(Message message) {
    if (message.level() == Message.Level.NOTE) {
      host.out().println("\n" + message.text());
    } else {
      host.say(message);
    }
  }

  @Override
  public Optional<String> strayVariable() {
    return settings.strayVariable();
  }

  @Override
  public boolean wantsJudgement() {
    return settings.isOn(Setting.GITHUB_ANNOTATIONS);
  }

  /** The command line again. With both options on one file, only a gate that passes writes it. */
  @Override
  public String commandToWrite(Path baseline) {
    List<String> words = new ArrayList<>(arguments);
    int end = words.contains("--") ? words.indexOf("--") : words.size();
    words.addAll(end, List.of(Setting.WRITE_BASELINE.flagName(), baseline.toString()));
    words.add(0, host.launcher());
    return Rerun.typed(words);
  }

  @Override
  public void updated(TestCase test, Update update) {
    updates = updates != null ? updates : new UpdatePrinter(display, host.out());
    updates.print(test, update);
  }

  @Override
  public void finished(RunResult result) {
    if (updates != null) {
      updates.printTally();
      updates = null;
    }
    printSummary(result);
    if (!result.isComplete()) {
      host.say(Message.warning(result.stopCause() + "; the remaining tests were skipped"));
    }
    if (settings.isOn(Setting.NO_EXECUTE)) {
      say(Message.note("no command was run, because of --no-execute"));
    }
    printConclusion(result);
  }

  void printSummary(RunResult result) {
    new Summary(display, filter, host.out()).print(result);
  }

  /** Why no test ran, if that fails the run, and how the cells of a matrix differ. */
  void printConclusion(RunResult result) {
    if (result.isWronglyEmpty()) {
      host.error(SkipReasons.explainEmptyRun(result, nameOf(Setting.ALLOW_EMPTY_RUNS)));
    }
    if (!result.setup().suites().isEmpty()) {
      DiffTable.printSummaries(result, host.out());
      for (Matrix matrix : Matrix.of(result)) {
        if (matrix.hasParams()) {
          new MatrixTable(display, host.out()).print(matrix);
        }
      }
    }
  }

  @Override
  public void judged(Judgement judgement) {
    if (settings.isOn(Setting.GITHUB_ANNOTATIONS)) {
      Path workspace = Path.of(judgement.run().setup().repository());
      new Annotations(workspace).of(judgement).forEach(host.out()::println);
    }
    if (judgement.comparison() != null) {
      new GateSummary(display, host.out()).print(judgement, judgement.comparison());
    }
  }

  @Override
  public Optional<PrintStream> streamAt(Path file) {
    return host.streamAt(file);
  }
}
