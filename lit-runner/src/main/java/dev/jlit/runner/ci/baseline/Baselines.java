package dev.jlit.runner.ci.baseline;

import dev.jlit.runner.ci.store.SetupRecorder;
import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.RunSetup;
import dev.jlit.runner.result.TestId;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.support.Message;
import dev.jlit.runner.util.AtomicFile;
import dev.jlit.runner.util.FileTrees;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The baseline that a run compares with, and the one that it writes. */
public final class Baselines {
  private static final int REFUSALS_SHOWN = 10;

  private final @Nullable Path toCompare;
  private final @Nullable Path toWrite;
  private final @Nullable Baseline reference;
  private final BaselineShare share;

  /** Refuses a baseline that could not be read or written, before any test runs. */
  public Baselines(@Nullable Path toCompare, @Nullable Path toWrite, BaselineShare share) {
    this.share = share;
    this.toCompare = toCompare;
    this.toWrite = toWrite;
    reference = toCompare == null ? null : Baseline.read(toCompare);
    if (toWrite != null) {
      AtomicFile.requireWritable(toWrite);
      existing(toWrite);
    }
  }

  /** Refuses a run whose results a baseline could not rest on. */
  public void requireSuitable(Session run, SetupRecorder recorder) {
    if (toWrite != null && run.options().selection().shardCount() > 1) {
      throw new JlitException(
          "shards would overwrite each other's baseline; give each -o and --keep-going, and then"
              + " use jlit merge --write-baseline");
    }
    if ((toCompare != null || toWrite != null) && recorder.partial().isPresent()) {
      throw new JlitException("a baseline cannot be used with " + recorder.partial().get());
    }
  }

  /**
   * Holds a run against the baseline.
   *
   * @param secondRuns what became of the tests that ran again
   * @param toRewrite gives the command that repeats this run, and writes a baseline from it
   */
  public Judgement judge(
      RunResult run, Map<TestId, TestResult> secondRuns, Function<Path, String> toRewrite) {
    if (reference == null || toCompare == null) {
      return new Judgement(run, null);
    }
    BaselineComparison comparison = BaselineComparison.of(reference, share, run, secondRuns);
    List<String> advice = new ArrayList<>();
    if (toWrite == null && comparison.isVague()) {
      advice.add(
          toCompare
              + " is from format 1, which does not say how a test fails; upgrade it with"
              + " --write-baseline, under the tools that you accept");
    }
    if (toWrite == null && reference.tests().stream().anyMatch(Baseline.Entry::isWorded)) {
      advice.add(
          toCompare
              + " has failures from format 2, which knows only their first errors; upgrade it with"
              + " --write-baseline, under the tools that you accept");
    }
    if (run.tests().stream().anyMatch(Baselines::lacksFingerprints)) {
      advice.add(
          "These results are of format 1, which does not say how a test fails; run the shards again");
    } else if (run.tests().stream().anyMatch(Baselines::lacksFacts)
        && reference.tests().stream().anyMatch(entry -> !entry.failures().isEmpty())) {
      advice.add(
          "These results are from jlit 0.2.0, which tells less than the baseline knows; run the shards again");
    }
    if (toWrite == null && comparison.changes().stream().anyMatch(BaselineChange::isGain)) {
      String when = comparison.passed() ? "" : " once the gate passes";
      advice.add(
          run.setup().shard().count() > 1
              ? "To tighten the baseline, merge the shards with --write-baseline"
              : "To tighten the baseline" + when + ": " + toRewrite.apply(toCompare));
    }
    return new Judgement(run, comparison).withAdvice(advice);
  }

  private static boolean lacksFingerprints(TestResult test) {
    return GateRules.failed(test.code()) && test.diagnosis().fingerprints().isEmpty();
  }

  private static boolean lacksFacts(TestResult test) {
    return test.diagnosis().fingerprints().values().stream()
        .anyMatch(print -> print.failure() == null);
  }

  /** For a run that reports each test as it ends; null if there is nothing to compare with. */
  public @Nullable TestJudge judgeOfTests(RunSetup setup) {
    return reference == null ? null : new TestJudge(reference, share, setup);
  }

  /** Writes the baseline, if asked to, and says what it did in a note or a warning. */
  public void write(Judgement judgement, Consumer<Message> messages) {
    Path file = toWrite;
    if (file == null) {
      return;
    }
    boolean isComplete = judgement.run().isComplete();
    Optional<BaselineUpdate> written =
        isComplete ? AtomicFile.inTurn(file, () -> update(file, judgement)) : Optional.empty();
    if (written.isEmpty()) {
      String reason = isComplete ? "the gate failed" : "the run is incomplete";
      messages.accept(Message.warning(file + " is not written, since " + reason));
      return;
    }
    BaselineUpdate update = written.get();
    List<String> refused = update.refused();
    int varying = update.varyingWords();
    for (String test : refused.subList(0, Math.min(REFUSALS_SHOWN, refused.size()))) {
      messages.accept(Message.warning(test + ", so it is not recorded, and will stop the gate"));
    }
    messages.accept(
        Message.note(
            String.format(
                Locale.ROOT,
                "Wrote %s: %d recorded, %d kept from before, %d removed%s%s",
                file,
                update.recorded(),
                update.kept(),
                update.removed(),
                refused.isEmpty() ? "" : ", " + refused.size() + " refused",
                varying == 0
                    ? ""
                    : "; words left out because they vary from run to run: " + varying)));
  }

  /** Empty if the file is the gate's own and would be loosened, so that a second try would pass. */
  private Optional<BaselineUpdate> update(Path file, Judgement judgement) {
    Baseline old = existing(file);
    RunResult run = judgement.run();
    boolean isTheGates = toCompare != null && FileTrees.isSame(toCompare, file);
    if (isTheGates) {
      // Another run may have tightened it since this one began.
      boolean holds =
          old.equals(reference) || BaselineComparison.of(old, share, run, Map.of()).passed();
      if (!judgement.passed() || !holds) {
        return Optional.empty();
      }
    }
    BaselineUpdate update = BaselineUpdate.of(old, share, run, isTheGates);
    AtomicFile.write(file, update.baseline()::writeTo);
    return Optional.of(update);
  }

  /** A file of no bytes, as from mktemp, holds nothing to lose. Any other must be a baseline. */
  private static Baseline existing(Path file) {
    return file.toFile().length() == 0 ? Baseline.EMPTY : Baseline.read(file);
  }
}
