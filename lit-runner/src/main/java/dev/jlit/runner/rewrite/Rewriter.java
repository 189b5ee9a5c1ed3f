package dev.jlit.runner.rewrite;

import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.result.TestId;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.rewrite.record.Recording;
import dev.jlit.runner.rewrite.record.RecordingRun;
import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.IoErrors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The steps of every rewrite of tests, be it an update or a generation: record what their
 * comparisons receive, propose edits under guards that may refuse, and verify them in a {@link
 * Trial}. It keeps what became of each test.
 */
public final class Rewriter {
  /** Some work for tests, which a guard may refuse. */
  @FunctionalInterface
  public interface Step {
    void run() throws IOException, RefusedUpdateException;
  }

  private final Session session;
  private final Path folder;
  private final Map<TestCase, Update> outcomes = new HashMap<>();
  private final Map<TestId, TestResult> fixed = new HashMap<>();
  private final List<Proposal> proposals = new ArrayList<>();
  private final IdentityHashMap<Proposal, List<String>> diffs = new IdentityHashMap<>();

  /** Files under {@code folder} are named by their paths from there. */
  public Rewriter(Session session, Path folder) {
    this.session = session;
    this.folder = folder.toAbsolutePath();
  }

  /** A test that a cancellation kept from ending has no recording. */
  public Map<TestCase, Recording> record(List<TestCase> tests) {
    Map<TestCase, Recording> recordings = new HashMap<>();
    RecordingRun.record(session, tests).forEach(cell -> recordings.put(cell.test(), cell));
    return recordings;
  }

  /** Takes the step. If it is refused or fails, that is the outcome of these tests. */
  public void attempt(Collection<TestCase> tests, Step step) {
    try {
      if (session.isCancelled()) {
        throw new RefusedUpdateException("interrupted");
      }
      step.run();
    } catch (RefusedUpdateException | JlitException e) {
      refuse(tests, String.valueOf(e.getMessage()));
    } catch (IOException e) {
      refuse(tests, IoErrors.describe(e));
    }
  }

  public void refuse(Collection<TestCase> tests, String reason) {
    tests.forEach(test -> outcomes.putIfAbsent(test, Update.Refused.of(reason)));
  }

  public boolean isRefused(TestCase test) {
    return outcomes.get(test) instanceof Update.Refused;
  }

  /** Adds edits for {@link #verify}. No two proposals may edit the same file. */
  public void propose(Proposal proposal) throws IOException {
    diffs.put(proposal, proposal.drafts().diff(folder));
    proposals.add(proposal);
  }

  /** Writes the proposals, and keeps those with which their tests pass. */
  public void verify() {
    if (session.isCancelled()) {
      return;
    }
    Trial trial = Trial.of(session, proposals);
    for (Proposal proposal : proposals) {
      String rejection = trial.rejectionOf(proposal);
      if (rejection != null) {
        refuse(proposal.mustPass(), session.isCancelled() ? "interrupted" : rejection);
        continue;
      }
      for (TestCase test : proposal.mustPass()) {
        TestResult retry = Objects.requireNonNull(trial.resultOf(test));
        if (retry.maxAttempts() > 1) {
          fixed.put(test.id(), retry);
        }
        outcomes.put(
            test,
            new Update.Applied(
                Objects.requireNonNullElse(diffs.remove(proposal), List.of()),
                retry.maxAttempts() > 1));
      }
    }
  }

  public Update outcomeOf(TestCase test) {
    return outcomes.getOrDefault(
        test,
        Update.Refused.of(
            session.isCancelled() ? "interrupted" : "the run stopped before it was tried"));
  }

  /** How each rewritten test that allows a retry has passed. */
  public Map<TestId, TestResult> fixed() {
    return fixed;
  }
}
