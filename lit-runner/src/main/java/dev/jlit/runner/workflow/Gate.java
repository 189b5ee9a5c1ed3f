package dev.jlit.runner.workflow;

import dev.jlit.runner.ci.baseline.Baselines;
import dev.jlit.runner.ci.baseline.Judgement;
import dev.jlit.runner.ci.baseline.TestJudge;
import dev.jlit.runner.ci.store.Merge;
import dev.jlit.runner.ci.store.SetupRecorder;
import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.result.GateResult;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.RunSetup;
import dev.jlit.runner.result.TestId;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.run.Reporting;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.support.Message;
import dev.jlit.runner.util.RepositoryRoot;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Ends a run or a merge: holds it against its baseline, and writes the reports and the baseline.
 */
public final class Gate {
  private final FrontEnd frontEnd;
  private final boolean hasBaseline;
  private final Reports reports;
  private final Baselines baselines;

  /** Refuses a report or a baseline that could not be written, or would cost a file. */
  public Gate(RunOptions options, FrontEnd frontEnd) {
    this.frontEnd = frontEnd;
    Reporting reporting = options.reporting();
    hasBaseline = reporting.hasBaseline();
    reports = new Reports(options, frontEnd);
    baselines =
        new Baselines(
            baselineAt(reporting.baseline(), options),
            baselineAt(reporting.writeBaseline(), options),
            frontEnd.baselineShare(options));
  }

  private @Nullable Path baselineAt(@Nullable Path named, RunOptions options) {
    if (named == null) {
      return null;
    }
    Path file = Reports.resolve(named, options);
    reports.protect(file, "the baseline");
    return file;
  }

  /** Refuses a run that the baseline could not rest on, and describes any other. */
  SetupRecorder admit(Session session) {
    reports.protectTests(session.discovered());
    SetupRecorder recorder =
        new SetupRecorder(session, frontEnd.strayVariable().or(() -> StrayVariables.in(session)));
    baselines.requireSuitable(session, recorder);
    refuseStrayVariable(recorder.setup());
    return recorder;
  }

  /** The whole run whose shards wrote these result files. */
  public RunResult merge(List<Path> files, RunOptions options) {
    files.forEach(file -> reports.protect(file, "a file to merge"));
    RunResult run = Merge.of(files, RepositoryRoot.of(options.folder(), options.environment()));
    refuseStrayVariable(run.setup());
    return options.selection().allowsEmptyRuns()
        ? run.withSetup(run.setup().withRequiresTests(false))
        : run;
  }

  /** A variable that was left over from other work would thin out the gate unseen. */
  private void refuseStrayVariable(RunSetup setup) {
    String variable = setup.filters().variable();
    if (hasBaseline && !variable.isEmpty()) {
      throw refusalOf(variable);
    }
  }

  /** The error for a baseline that would rest on this variable of the environment. */
  public static JlitException refusalOf(String variable) {
    return new JlitException(
        "a baseline cannot be used with %s, which changes what runs or how it is judged; unset it, or %s"
            .formatted(variable, StrayVariables.remedy(variable)));
  }

  /** Empty if there is no baseline to compare with. */
  public Optional<TestJudge> judgeOfTests(RunSetup setup) {
    return Optional.ofNullable(baselines.judgeOfTests(setup));
  }

  /** Throws {@link JlitException} if a file could not be written, after it has tried them all. */
  public RunResult conclude(RunResult run) {
    return conclude(run, Map.of());
  }

  /** The same for a run of which some tests ran again. */
  RunResult conclude(RunResult run, Map<TestId, TestResult> secondRuns) {
    run.setup().warnings().forEach(warning -> frontEnd.announce(Message.warning(warning)));
    // The results are saved first, so that a baseline that is refused does not cost the run.
    List<String> faults = new ArrayList<>(reports.writeResults(run));
    Judgement judgement = null;
    try {
      judgement = baselines.judge(run, secondRuns, frontEnd::commandToWrite);
      faults.addAll(reports.writeVerdict(judgement));
      frontEnd.judged(judgement);
      baselines.write(judgement, frontEnd::announce);
    } catch (JlitException e) {
      faults.add(String.valueOf(e.getMessage()));
    }
    if (judgement == null || !faults.isEmpty()) {
      throw new JlitException(String.join("\n", faults));
    }
    if (judgement.comparison() == null) {
      return run;
    }
    List<String> regressions =
        judgement.blockers().stream()
            .map(change -> change.name() + ": " + change.reason())
            .toList();
    return run.withGate(new GateResult(judgement.passed(), judgement.headline(), regressions));
  }
}
