package dev.jlit.runner.cli;

import dev.jlit.runner.gate.Baseline;
import dev.jlit.runner.gate.BaselineUpdate;
import dev.jlit.runner.gate.Comparison;
import dev.jlit.runner.gate.Judgement;
import dev.jlit.runner.gate.Recorder;
import dev.jlit.runner.gate.RunRecord;
import dev.jlit.runner.run.TestRun;
import dev.jlit.runner.support.AtomicFile;
import dev.jlit.runner.support.JlitException;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that compare a run with a baseline, or record one. */
final class BaselineFlags {
  @Option(
      names = "--baseline",
      paramLabel = "FILE",
      description = "Fail only on what is worse than in this baseline.")
  @Nullable Path toCompare;

  @Option(
      names = "--write-baseline",
      paramLabel = "FILE",
      description = "Record the results as a baseline, or update one.")
  @Nullable Path toWrite;

  private @Nullable Baseline baseline;

  boolean isRequested() {
    return toCompare != null || toWrite != null;
  }

  /** Refuses a baseline that could not be read or written, before any test runs. */
  void prepare(ReportFlags reports) {
    if (toCompare != null) {
      baseline = Baseline.read(toCompare);
      reports.protect(toCompare, "the baseline");
    }
    if (toWrite != null) {
      AtomicFile.requireWritable(toWrite);
      existing(toWrite);
      reports.protect(toWrite, "the baseline");
    }
  }

  /** Refuses a run whose results a baseline could not rest on. */
  void requireSuitable(TestRun run, Recorder recorder) {
    if (toWrite != null && run.selection().shardCount() > 1) {
      throw new JlitException(
          "shards would overwrite each other's baseline; give each -o and --keep-going, and then"
              + " use jlit merge --write-baseline");
    }
    if (isRequested() && !recorder.partial().isEmpty()) {
      throw new JlitException("a baseline cannot be used with " + recorder.partial());
    }
  }

  Judgement judge(RunRecord run) {
    return new Judgement(run, baseline == null ? null : Comparison.of(baseline, run));
  }

  /** Writes the baseline, if asked to. */
  void write(Judgement judgement, Host host) {
    if (toWrite == null) {
      return;
    }
    // Otherwise a second try of a failed job would pass.
    boolean wouldAcceptRegressions =
        toCompare != null && !judgement.passed() && ReportFlags.isSame(toCompare, toWrite);
    if (wouldAcceptRegressions || !judgement.run().isComplete()) {
      String reason = judgement.run().isComplete() ? "the gate failed" : "the run is incomplete";
      host.say("jlit: warning: " + toWrite + " is not written, since " + reason);
      return;
    }
    BaselineUpdate update = BaselineUpdate.of(existing(toWrite), judgement.run());
    AtomicFile.write(toWrite, update.baseline()::writeTo);
    host.out()
        .printf(
            Locale.ROOT,
            "%nWrote %s: %d recorded, %d kept from before, %d removed%n",
            toWrite,
            update.recorded(),
            update.kept(),
            update.removed());
  }

  /** A file of no bytes, as from mktemp, holds nothing to lose. Any other must be a baseline. */
  private static Baseline existing(Path file) {
    return file.toFile().length() == 0 ? Baseline.EMPTY : Baseline.read(file);
  }
}
