package dev.jlit.runner.rewrite;

import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.result.Cause;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.IoErrors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes the files of some proposals, runs their tests for real, and puts back the files of each
 * proposal that fails or is interrupted. No two of the proposals may edit the same file.
 */
public final class Trial {
  private final Session session;
  private final IdentityHashMap<Proposal, String> rejections = new IdentityHashMap<>();
  private final Map<TestCase, TestResult> results = new HashMap<>();

  private Trial(Session session) {
    this.session = session;
  }

  /**
   * Holds the trial.
   *
   * @throws JlitException if a file cannot be put back
   */
  static Trial of(Session session, List<Proposal> proposals) {
    Trial trial = new Trial(session);
    List<Proposal> undecided = new ArrayList<>(proposals);
    try {
      trial.run(trial.commit(proposals));
      proposals.forEach(trial::judge);
      undecided.removeIf(proposal -> trial.rejectionOf(proposal) == null);
    } finally {
      rollBack(undecided);
    }
    return trial;
  }

  /** Why the proposal's files are as they were; null if its edits are kept. */
  @Nullable String rejectionOf(Proposal proposal) {
    return rejections.get(proposal);
  }

  /** How a test of a proposal ran with the edits; null if it never did. */
  @Nullable TestResult resultOf(TestCase test) {
    return results.get(test);
  }

  private Set<TestCase> commit(List<Proposal> proposals) {
    Set<TestCase> tests = new LinkedHashSet<>();
    for (Proposal proposal : proposals) {
      try {
        proposal.drafts().commit();
        tests.addAll(proposal.mustPass());
        tests.addAll(proposal.mustNotFail());
      } catch (RefusedUpdateException | JlitException e) {
        rejections.put(proposal, String.valueOf(e.getMessage()));
      } catch (IOException e) {
        rejections.put(proposal, IoErrors.describe(e));
      }
    }
    return tests;
  }

  private void run(Set<TestCase> tests) {
    RunOptions settings =
        session.options().copy().updateTests(false).maxFailures(0).keepPassingOutput(false);
    session.runAside(
        tests, settings, (test, result) -> results.put(test, result.withoutCommands(null)));
  }

  private void judge(Proposal proposal) {
    for (TestCase test : proposal.mustPass()) {
      judge(proposal, test, true);
    }
    for (TestCase test : proposal.mustNotFail()) {
      judge(proposal, test, false);
    }
  }

  private void judge(Proposal proposal, TestCase test, boolean mustPass) {
    TestResult result = results.get(test);
    ResultCode code = result == null ? ResultCode.SKIPPED : result.code();
    boolean passed = code == ResultCode.PASS || code == ResultCode.FLAKYPASS;
    if (code.isFailure() || code == ResultCode.SKIPPED || (mustPass && !passed)) {
      List<Cause> causes = result == null ? List.of() : result.diagnosis().causes();
      String why = causes.isEmpty() ? "" : ": " + causes.get(0).summary();
      String hint =
          mustPass && code == ResultCode.FAIL ? "; its output may differ from run to run" : "";
      rejections.putIfAbsent(proposal, test.id().fullName() + " would end as " + code + why + hint);
    }
  }

  /** One file that cannot be put back does not stop the others. */
  private static void rollBack(List<Proposal> proposals) {
    JlitException fault = null;
    for (Proposal proposal : proposals) {
      try {
        proposal.drafts().rollBack();
      } catch (IOException | JlitException e) {
        fault = new JlitException("cannot undo an update: " + e.getMessage(), e);
      }
    }
    if (fault != null) {
      throw fault;
    }
  }
}
