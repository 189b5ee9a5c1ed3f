package dev.jlit.runner.cli;

import dev.jlit.runner.report.SkipReasons;
import dev.jlit.runner.result.RunResult;
import java.util.List;

/** Says why a run executed no test. */
final class EmptyRun {
  private static final int REASONS_SHOWN = 10;

  private EmptyRun() {}

  /** Says nothing unless that fails the run. */
  static void explain(RunResult run, Host host) {
    if (!run.isWronglyEmpty()) {
      return;
    }
    host.error("no test was executed; --allow-empty-runs accepts that");
    List<String> reasons = SkipReasons.of(run);
    reasons.stream().limit(REASONS_SHOWN).forEach(reason -> host.say("  " + reason));
    if (reasons.size() > REASONS_SHOWN) {
      host.say("  and other reasons, which --show-unsupported lists");
    }
  }
}
