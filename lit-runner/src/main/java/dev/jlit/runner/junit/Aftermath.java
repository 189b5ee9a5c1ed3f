package dev.jlit.runner.junit;

import dev.jlit.runner.config.TestCase;
import dev.jlit.runner.edit.Update;
import dev.jlit.runner.edit.Updater;
import dev.jlit.runner.gate.BaselineChange;
import dev.jlit.runner.gate.Baselines;
import dev.jlit.runner.gate.Judgement;
import dev.jlit.runner.gate.SetupRecorder;
import dev.jlit.runner.gate.TestJudge;
import dev.jlit.runner.generate.Generator;
import dev.jlit.runner.process.ProcessScope;
import dev.jlit.runner.report.SkipReasons;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.schedule.Session;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.support.Message;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the settings ask for beyond running the tests: an update, a baseline and reports. */
final class Aftermath {
  private final Session run;
  private final ReportSettings reports;
  private final Baselines baselines;
  private final @Nullable SetupRecorder recorder;
  private final @Nullable TestJudge judge;
  private final Set<String> toldRegressions = ConcurrentHashMap.newKeySet();

  /**
   * Refuses what could not be done, before any test runs.
   *
   * @param name sets this run's reports apart from those of the build's other runs
   */
  Aftermath(Session run, Settings settings, String name) {
    this.run = run;
    reports = new ReportSettings(settings, name);
    reports.prepare(run);
    baselines =
        new Baselines(settings.path(Settings.BASELINE), settings.path(Settings.WRITE_BASELINE));
    if (settings.hasBaseline() || !reports.isEmpty()) {
      recorder = new SetupRecorder(run, new ProcessScope());
      baselines.requireSuitable(run, recorder);
      judge = baselines.judgeOfTests(recorder.setup());
    } else {
      recorder = null;
      judge = null;
    }
  }

  /** How the baseline changes the test's outcome: its most serious change, if it has any. */
  Optional<BaselineChange> changeOf(TestResult test) {
    if (judge == null || test.code() == ResultCode.SKIPPED) {
      return Optional.empty();
    }
    Optional<BaselineChange> change =
        (test.parts().isEmpty() ? List.of(test) : test.parts())
            .stream()
                .flatMap(part -> judge.judge(part).stream())
                .min(Comparator.comparing(BaselineChange::kind));
    change
        .filter(found -> found.kind() == BaselineChange.Kind.REGRESSION)
        .ifPresent(found -> toldRegressions.add(found.name()));
    return change;
  }

  /** Throws {@link JlitException} for a fault of the whole run, which no one test has shown. */
  void conclude(RunResult finished) {
    RunResult result = finished;
    if (run.options().updateTests()) {
      result =
          new Updater(run, run.options().folder())
              .with(new Generator())
              .updateAll(result, Aftermath::print);
    }
    if (recorder != null) {
      gate(recorder.record(result));
    }
    if (result.isWronglyEmpty()) {
      throw new JlitException(
          "no test was executed; %s accepts that\n  %s"
              .formatted(Settings.ALLOW_EMPTY, String.join("\n  ", SkipReasons.of(result))));
    }
  }

  private void gate(RunResult result) {
    result.setup().warnings().forEach(warning -> BuildLog.say(Message.warning(warning)));
    Judgement judgement =
        baselines.judge(result, file -> "add -D" + Settings.WRITE_BASELINE + "=" + file);
    reports.write(judgement);
    baselines.write(judgement, BuildLog::say);
    if (judgement.comparison() == null) {
      return;
    }
    judgement.advice().forEach(BuildLog::print);
    if (!judgement.tools().isEmpty()) {
      BuildLog.print(judgement.tools());
    }
    BuildLog.print(judgement.headline());
    String untold =
        judgement.blockers().stream()
            .filter(change -> !toldRegressions.contains(change.name()))
            .map(change -> "\n  " + change.name() + ": " + change.reason())
            .collect(Collectors.joining());
    if (!untold.isEmpty()
        || (!judgement.passed() && toldRegressions.isEmpty() && !result.isWronglyEmpty())) {
      throw new JlitException(judgement.headline() + untold);
    }
  }

  private static void print(TestCase test, Update update) {
    if (update instanceof Update.Applied applied) {
      BuildLog.print(
          "UPDATED: " + test.id().testName() + "; it counts as failed until the next run");
      applied.diff().forEach(BuildLog::print);
    } else if (update instanceof Update.Refused refused) {
      BuildLog.print("NOT UPDATED: " + test.id().testName());
      refused.reason().lines().forEach(line -> BuildLog.print("  " + line));
    }
  }
}
