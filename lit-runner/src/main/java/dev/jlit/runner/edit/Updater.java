package dev.jlit.runner.edit;

import dev.jlit.runner.config.TestCase;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.TestId;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.schedule.Session;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.IoErrors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * Updates the failed tests of a finished run.
 *
 * <p>Each test runs twice more, however much it needs changed. A rehearsal records what its
 * comparisons receive, and the edits are worked out from that in memory. A {@link Trial} then
 * writes them, and keeps those with which the tests pass.
 */
public final class Updater {
  private final Session run;
  private final Path folder;
  private final List<Regenerator> regenerators = new ArrayList<>();
  private boolean split;

  /** Files under {@code folder} are named by their paths from there. */
  public Updater(Session run, Path folder) {
    this.run = run;
    this.folder = folder.toAbsolutePath();
  }

  /** Whether lines on which the cells of a matrix differ get a prefix for each version. */
  public Updater split(boolean value) {
    split = value;
    return this;
  }

  /** Hands the tests that it recognizes to this, instead of repairing them line by line. */
  public Updater with(Regenerator regenerator) {
    regenerators.add(regenerator);
    return this;
  }

  /**
   * Tries each failed test, and tells the listener once for all its cells.
   *
   * @return the result, in which each updated test that allows a retry is FIXED
   */
  public RunResult updateAll(RunResult result, BiConsumer<TestCase, Update> listener) {
    if (run.isCancelled() || result.with(ResultCode.FAIL).isEmpty()) {
      return result;
    }
    Map<TestId, ResultCode> codes = new HashMap<>();
    result.tests().forEach(test -> codes.put(test.id(), test.code()));
    SuiteUpdates bySuites = new SuiteUpdates(run, result);
    Map<TestCase, ResultCode> verdicts = new LinkedHashMap<>();
    for (TestCase test : run.discovered()) {
      TestCase whole = test.lastLine() == 0 ? test : test.planned(test.config(), test.cell(), 0);
      verdicts.put(whole, codes.getOrDefault(test.id(), ResultCode.EXCLUDED));
    }
    Attempt attempt = new Attempt();
    Map<TestCase, ResultCode> left = new LinkedHashMap<>(verdicts);
    left.replaceAll((test, code) -> bySuites.of(test) == null ? code : ResultCode.EXCLUDED);
    try (RestOfSuites rest = new RestOfSuites(run)) {
      attempt.update(left, rest);
    }
    attempt.fixed.putAll(bySuites.fixed());
    Set<Path> told = new HashSet<>();
    verdicts.forEach(
        (test, code) -> {
          if (code == ResultCode.FAIL && told.add(test.source())) {
            Update own = bySuites.of(test);
            listener.accept(test, own != null ? own : attempt.updateOf(test));
          }
        });
    List<TestResult> tests = result.tests().stream().map(attempt::finalResult).toList();
    return new RunResult(
        tests, result.startMillis(), result.seconds(), result.stopCause(), result.setup());
  }

  /** One call of {@link #updateAll}. */
  private final class Attempt {
    private final Map<TestCase, String> refusals = new HashMap<>();
    private final Map<TestCase, Proposal> kept = new HashMap<>();
    private final IdentityHashMap<Proposal, List<String>> untoldDiffs = new IdentityHashMap<>();
    private final Map<TestId, TestResult> fixed = new HashMap<>();
    private String generalRefusal = "the run stopped before it was tried";

    void update(Map<TestCase, ResultCode> verdicts, RestOfSuites rest) {
      List<Proposal> proposals = new ArrayList<>();
      try {
        Grouping.of(run, verdicts, rest).forEach(group -> propose(group, proposals));
      } catch (JlitException e) {
        generalRefusal = "cannot tell which other tests read its files: " + e.getMessage();
      } catch (IOException e) {
        generalRefusal = IoErrors.describe(e);
      }
      if (!run.isCancelled()) {
        Trial trial = Trial.of(run, proposals);
        proposals.forEach(proposal -> conclude(proposal, trial));
      }
    }

    private void propose(TestGroup group, List<Proposal> proposals) {
      try {
        if (!run.isCancelled()) {
          Proposal proposal = group.propose(regenerators, split);
          untoldDiffs.put(proposal, proposal.drafts().diff(folder, run.temporaryFolder()));
          proposals.add(proposal);
        }
      } catch (RefusedUpdateException | JlitException e) {
        group.failedTests().forEach(test -> refusals.put(test, String.valueOf(e.getMessage())));
      } catch (IOException e) {
        group.failedTests().forEach(test -> refusals.put(test, IoErrors.describe(e)));
      }
    }

    private void conclude(Proposal proposal, Trial trial) {
      String rejection = trial.rejectionOf(proposal);
      for (TestCase test : proposal.mustPass()) {
        if (rejection != null) {
          refusals.put(test, rejection);
          continue;
        }
        kept.put(test, proposal);
        TestResult retry = Objects.requireNonNull(trial.resultOf(test));
        if (retry.maxAttempts() > 1) {
          fixed.put(test.id(), retry);
        }
      }
    }

    Update updateOf(TestCase test) {
      Proposal proposal = kept.get(test);
      if (proposal != null) {
        List<String> diff = Objects.requireNonNullElse(untoldDiffs.remove(proposal), List.of());
        return new Update.Applied(diff, fixed.containsKey(test.id()));
      }
      String reason =
          run.isCancelled() ? "interrupted" : refusals.getOrDefault(test, generalRefusal);
      return Update.Refused.of(reason);
    }

    TestResult finalResult(TestResult first) {
      TestResult retry = fixed.get(first.id());
      return retry == null
          ? first
          : TestResult.of(first.id(), first.source(), ResultCode.FIXED, "", 0)
              .withAttempts(retry.attempts(), retry.maxAttempts())
              .withTiming(first.timing())
              .withPlacement(first.placement());
    }
  }
}
