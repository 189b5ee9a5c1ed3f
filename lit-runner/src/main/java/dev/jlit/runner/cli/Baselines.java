package dev.jlit.runner.cli;

import dev.jlit.runner.gate.Baseline;
import dev.jlit.runner.gate.BaselineComparison;
import dev.jlit.runner.gate.BaselineUpdate;
import dev.jlit.runner.gate.Judgement;
import dev.jlit.runner.gate.SetupRecorder;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.schedule.Session;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.AtomicFile;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The baseline that a command compares with, and the one that it writes. */
final class Baselines {
  private final BaselineFlags flags;
  private final @Nullable Baseline reference;

  /** Refuses a baseline that could not be read or written, before any test runs. */
  Baselines(BaselineFlags flags, ReportFlags reports) {
    this.flags = flags;
    for (Path file : Arrays.asList(flags.toCompare, flags.toWrite)) {
      if (file != null) {
        reports.protect(file, "the baseline");
      }
    }
    reference = flags.toCompare == null ? null : Baseline.read(flags.toCompare);
    if (flags.toWrite != null) {
      AtomicFile.requireWritable(flags.toWrite);
      existing(flags.toWrite);
    }
  }

  /** Refuses a run whose results a baseline could not rest on. */
  void requireSuitable(Session run, SetupRecorder recorder) {
    if (flags.toWrite != null && run.options().selection().shardCount() > 1) {
      throw new JlitException(
          "shards would overwrite each other's baseline; give each -o and --keep-going, and then"
              + " use jlit merge --write-baseline");
    }
    if (flags.isRequested() && !recorder.partial().isEmpty()) {
      throw new JlitException("a baseline cannot be used with " + recorder.partial());
    }
  }

  Judgement judge(RunResult run) {
    return new Judgement(run, reference == null ? null : BaselineComparison.of(reference, run));
  }

  /** Writes the baseline, if asked to. */
  void write(Judgement judgement, Host host) {
    Path file = flags.toWrite;
    if (file == null) {
      return;
    }
    // Otherwise a second try of a failed job would pass.
    boolean wouldAcceptRegressions =
        flags.toCompare != null && !judgement.passed() && ReportFiles.isSame(flags.toCompare, file);
    if (wouldAcceptRegressions || !judgement.run().isComplete()) {
      String reason = judgement.run().isComplete() ? "the gate failed" : "the run is incomplete";
      host.say("jlit: warning: " + file + " is not written, since " + reason);
      return;
    }
    BaselineUpdate update = BaselineUpdate.of(existing(file), judgement.run());
    AtomicFile.write(file, update.baseline()::writeTo);
    host.out()
        .printf(
            Locale.ROOT,
            "%nWrote %s: %d recorded, %d kept from before, %d removed%n",
            file,
            update.recorded(),
            update.kept(),
            update.removed());
  }

  /** A file of no bytes, as from mktemp, holds nothing to lose. Any other must be a baseline. */
  private static Baseline existing(Path file) {
    return file.toFile().length() == 0 ? Baseline.EMPTY : Baseline.read(file);
  }
}
