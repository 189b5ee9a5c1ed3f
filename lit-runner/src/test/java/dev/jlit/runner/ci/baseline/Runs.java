package dev.jlit.runner.ci.baseline;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.ci.store.Merge;
import dev.jlit.runner.ci.store.ResultFile;
import dev.jlit.runner.ci.store.SetupRecorder;
import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.engine.schedule.TestEvents;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.run.ReportFormat;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.run.Target;
import dev.jlit.runner.util.AtomicFile;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs a workspace's tests in this JVM, and passes what it records through real files. */
public final class Runs {
  private Runs() {}

  /** Runs the paths, or else the whole folder. */
  public static RunResult record(Workspace suite, Consumer<RunOptions> settings, String... paths) {
    RunOptions options = suite.options().keepGoing(true).recordTimes(false);
    options.reporting().report(ReportFormat.JSON, Path.of("unwritten.json"));
    settings.accept(options);
    List<Target> targets =
        (paths.length == 0 ? Stream.of(".") : Stream.of(paths))
            .map(path -> Target.of(Path.of(path)))
            .toList();
    try (Session run = Session.open(targets, options, message -> {}, new ProcessScope())) {
      SetupRecorder recorder = new SetupRecorder(run, Optional.empty());
      return recorder.record(run.run(run.selected(), TestEvents.NONE));
    }
  }

  public static RunResult record(Workspace suite, String... paths) {
    return record(suite, options -> {}, paths);
  }

  static Path save(RunResult run, Path file) {
    AtomicFile.write(file, out -> ResultFile.write(run, out));
    return file;
  }

  static RunResult merge(List<Path> files) {
    return Merge.of(files, Path.of("").toAbsolutePath());
  }

  public static Baseline baseline(RunResult run) {
    return BaselineUpdate.of(Baseline.EMPTY, run).baseline();
  }

  /** The text that a writer is given. */
  public static String text(AtomicFile.Text text) {
    StringWriter out = new StringWriter();
    try {
      text.writeTo(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toString();
  }

  /** Each regression as the terminal lists it. */
  static List<String> regressions(Baseline baseline, RunResult run) {
    return BaselineComparison.of(baseline, run).with(BaselineChange.Kind.REGRESSION).stream()
        .map(change -> change.name() + ": " + change.reason())
        .toList();
  }
}
