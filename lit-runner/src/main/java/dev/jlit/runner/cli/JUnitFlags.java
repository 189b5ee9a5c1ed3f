package dev.jlit.runner.cli;

import dev.jlit.runner.junit.LitLauncher;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.schedule.Session;
import dev.jlit.runner.schedule.TestEvents;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.AtomicFile;
import dev.jlit.runner.util.IoErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that runs tests through JUnit. Without it, no JUnit class is loaded. */
final class JUnitFlags {
  @Option(
      names = "--junit-reports",
      paramLabel = "FOLDER",
      description = "Run through the JUnit Platform, and write Open Test Reporting XML there.")
  @Nullable Path folder;

  RunResult execute(Session run, TestEvents listener) {
    if (folder == null) {
      return run.run(run.selected(), listener);
    }
    // JUnit only logs a report that it cannot write, so look before and after.
    Path report = folder.resolve(LitLauncher.REPORT);
    try {
      Files.createDirectories(folder);
      AtomicFile.requireWritable(report);
      Files.deleteIfExists(report);
    } catch (IOException e) {
      throw new JlitException("cannot write " + report + ": " + IoErrors.describe(e), e);
    }
    RunResult result = LitLauncher.execute(run, listener, folder);
    if (!Files.isRegularFile(report)) {
      throw new JlitException("JUnit did not write " + report);
    }
    return result;
  }
}
