package dev.jlit.runner.junit;

import dev.jlit.runner.ci.baseline.BaselineChange;
import dev.jlit.runner.ci.baseline.BaselineShare;
import dev.jlit.runner.ci.baseline.Judgement;
import dev.jlit.runner.ci.baseline.TestJudge;
import dev.jlit.runner.ci.report.ReportWriter;
import dev.jlit.runner.ci.report.SkipReasons;
import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.result.GateResult;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.rewrite.Update;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.run.Target;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.support.Message;
import dev.jlit.runner.util.AtomicFile;
import dev.jlit.runner.util.IoErrors;
import dev.jlit.runner.workflow.FrontEnd;
import dev.jlit.runner.workflow.Setting;
import dev.jlit.runner.workflow.Workflow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * JUnit as a front end: the run of one class or method. Its processes and its temporary folder do
 * not outlive a JVM that is stopped.
 */
final class JUnitRun implements FrontEnd, AutoCloseable {
  private final JUnitSettings settings;
  private final String name;
  private final @Nullable String owner;
  private final Workflow workflow;
  private final Thread hook = new Thread(this::abandon, "jlit-shutdown");
  private final Set<String> toldRegressions = ConcurrentHashMap.newKeySet();
  private volatile Consumer<Message> listener;
  private Optional<TestJudge> judge = Optional.empty();

  /**
   * Finds the tests.
   *
   * @param name sets this run's reports apart from those of the build's other runs
   * @param owner the class or method, which keeps baseline entries of its own; null if it has none
   * @throws JlitException if a config is at fault, a path has no test, or the test class has a
   *     filter or a param that is of no use. It includes what was said on the way, which is often
   *     its cause.
   */
  JUnitRun(
      String name,
      @Nullable String owner,
      List<Path> paths,
      RunOptions options,
      JUnitSettings settings,
      Consumer<Message> messages) {
    this.name = name;
    this.owner = owner;
    this.settings = settings;
    List<Message> said = new ArrayList<>();
    listener = said::add;
    try {
      workflow = open(paths, options);
    } catch (JlitException e) {
      String error = String.valueOf(e.getMessage());
      List<String> lines = new ArrayList<>(List.of(error));
      said.stream().map(Message::text).filter(text -> !error.contains(text)).forEach(lines::add);
      throw new JlitException(String.join("\n", lines));
    }
    said.forEach(messages);
    listener = messages;
    Runtime.getRuntime().addShutdownHook(hook);
  }

  private Workflow open(List<Path> paths, RunOptions options) {
    Workflow opened =
        Workflow.open(paths.stream().map(Target::of).toList(), options, this, new ProcessScope());
    try {
      List<String> empty = opened.session().emptyTargets().stream().map(Message::text).toList();
      if (!empty.isEmpty()) {
        throw new JlitException(String.join("\n", empty));
      }
      opened.requireMatchingTests();
      return opened;
    } catch (JlitException e) {
      opened.close();
      throw e;
    }
  }

  Workflow workflow() {
    return workflow;
  }

  /** Tells which of the build's settings these suites have a use for. */
  void tell(SettingUse use) {
    Session session = workflow.session();
    RunOptions options = session.options();
    for (Set<String> params : List.of(options.params().keySet(), options.matrix().keySet())) {
      for (String param : params) {
        keyOf(param)
            .ifPresent(
                key -> {
                  if (session.unreadParams().contains(param)) {
                    use.unused(key, "no suite of this run reads " + key, settings);
                  } else {
                    use.used(key);
                  }
                });
      }
    }
    String filter = Setting.FILTER.key();
    if (!session.matching().isEmpty()) {
      use.used(filter);
    } else if (!options.selection().allowsEmptyRuns()) {
      use.unused(filter, filter + " did not match any tests", settings);
    }
  }

  /** The setting that gives the param; empty if the test class does. */
  private Optional<String> keyOf(String param) {
    return Stream.of(Setting.PARAM.key() + param, Setting.MATRIX.key() + param)
        .filter(settings::has)
        .findFirst();
  }

  /** Refuses what could not be done, before any test runs. */
  void validate() {
    for (TestCase test : workflow.selected()) {
      if (workflow.session().options().updateTests() && EarlierRuns.hasUpdated(name, test)) {
        throw new JlitException(
            test.id().testName()
                + " was just updated, so it counts as failed until the next build");
      }
    }
    for (Path report : workflow.session().options().reporting().reports().values()) {
      try {
        Files.createDirectories(
            workflow.session().options().folder().resolve(report).resolveSibling(""));
      } catch (IOException e) {
        throw new JlitException("cannot write " + report + ": " + IoErrors.describe(e), e);
      }
    }
    workflow.validate();
    judge = workflow.judgeOfTests();
  }

  /** How the baseline changes the test's outcome: its most serious change, if it has any. */
  Optional<BaselineChange> changeOf(TestResult test) {
    if (judge.isEmpty() || test.code() == ResultCode.SKIPPED) {
      return Optional.empty();
    }
    Optional<BaselineChange> change =
        (test.parts().isEmpty() ? List.of(test) : test.parts())
            .stream()
                .flatMap(part -> judge.get().judge(part).stream())
                .min(Comparator.comparing(BaselineChange::kind));
    change
        .filter(found -> found.kind() == BaselineChange.Kind.REGRESSION)
        .ifPresent(found -> toldRegressions.add(found.name() + ": " + found.reason()));
    return change;
  }

  /** Throws {@link JlitException} for a fault of the whole run, which no one test has shown. */
  void requireNoUntoldFault(RunResult result) {
    GateResult gate = result.gate();
    if (gate != null) {
      String untold =
          gate.regressions().stream()
              // The gate has added what a second run showed.
              .filter(regression -> toldRegressions.stream().noneMatch(regression::startsWith))
              .map(regression -> "\n  " + regression)
              .collect(Collectors.joining());
      if (!untold.isEmpty()
          || (!gate.passed() && toldRegressions.isEmpty() && !result.isWronglyEmpty())) {
        throw new JlitException(gate.headline() + untold);
      }
    }
    if (result.isWronglyEmpty()) {
      throw new JlitException(
          SkipReasons.explainEmptyRun(result, nameOf(Setting.ALLOW_EMPTY_RUNS)));
    }
  }

  @Override
  public void say(Message message) {
    listener.accept(message);
  }

  @Override
  public boolean excusesUnreadParam(String param) {
    return keyOf(param).isPresent();
  }

  @Override
  public BaselineShare baselineShare(RunOptions options) {
    return new BaselineShare(
        owner,
        options.params().keySet().stream()
            .filter(param -> keyOf(param).isEmpty())
            .collect(Collectors.toSet()));
  }

  @Override
  public boolean excusesUnmatchedFilter() {
    return settings.has(Setting.FILTER.key());
  }

  @Override
  public String nameOf(Setting setting) {
    return setting.key();
  }

  @Override
  public String commandToWrite(Path baseline) {
    return "add -D" + Setting.WRITE_BASELINE.key() + "=" + baseline;
  }

  @Override
  public void updated(TestCase test, Update update) {
    if (update instanceof Update.Applied) {
      EarlierRuns.noteUpdate(name, test);
    }
    BuildLog.print(test, update);
  }

  @Override
  public void finished(RunResult result) {
    BuildLog.printDiffs(result);
  }

  @Override
  public void judged(Judgement judgement) {
    BuildLog.print(judgement);
  }

  @Override
  public void write(Path file, AtomicFile.Text report, ReportWriter writer) {
    Path own = writer.write(file, named -> ReportFiles.claim(named, name), report);
    say(Message.note("Wrote " + own));
  }

  private void abandon() {
    workflow.cancel("the JVM is shutting down");
    workflow.close();
  }

  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException e) {
      return; // The hook is running.
    }
    workflow.close();
  }
}
