package dev.jlit.runner.gate;

import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.RunSetup;
import dev.jlit.runner.schedule.Session;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.support.Message;
import dev.jlit.runner.util.AtomicFile;
import dev.jlit.runner.util.FileTrees;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The baseline that a run compares with, and the one that it writes. */
public final class Baselines {
  private final @Nullable Path toCompare;
  private final @Nullable Path toWrite;
  private final @Nullable Baseline reference;

  /** Refuses a baseline that could not be read or written, before any test runs. */
  public Baselines(@Nullable Path toCompare, @Nullable Path toWrite) {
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
    if ((toCompare != null || toWrite != null) && !recorder.partial().isEmpty()) {
      throw new JlitException("a baseline cannot be used with " + recorder.partial());
    }
  }

  public Judgement judge(RunResult run) {
    return new Judgement(run, reference == null ? null : BaselineComparison.of(reference, run));
  }

  /** For a run that reports each test as it ends; null if there is nothing to compare with. */
  public @Nullable TestJudge judgeOfTests(RunSetup setup) {
    return reference == null ? null : new TestJudge(reference, setup);
  }

  /** Writes the baseline, if asked to, and says what it did in a note or a warning. */
  public void write(Judgement judgement, Consumer<Message> messages) {
    Path file = toWrite;
    if (file == null) {
      return;
    }
    // Otherwise a second try of a failed job would pass.
    boolean wouldAcceptRegressions =
        toCompare != null && !judgement.passed() && FileTrees.isSame(toCompare, file);
    if (wouldAcceptRegressions || !judgement.run().isComplete()) {
      String reason = judgement.run().isComplete() ? "the gate failed" : "the run is incomplete";
      messages.accept(Message.warning(file + " is not written, since " + reason));
      return;
    }
    BaselineUpdate update = BaselineUpdate.of(existing(file), judgement.run());
    AtomicFile.write(file, update.baseline()::writeTo);
    messages.accept(
        Message.note(
            String.format(
                Locale.ROOT,
                "Wrote %s: %d recorded, %d kept from before, %d removed",
                file,
                update.recorded(),
                update.kept(),
                update.removed())));
  }

  /** A file of no bytes, as from mktemp, holds nothing to lose. Any other must be a baseline. */
  private static Baseline existing(Path file) {
    return file.toFile().length() == 0 ? Baseline.EMPTY : Baseline.read(file);
  }
}
