package dev.jlit.runner.junit;

import dev.jlit.runner.ci.report.ReportWriter;
import dev.jlit.runner.util.AtomicFile;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Shares one setting's report among the runs of a build, which may each have a JVM of their own.
 * The file belongs to the run that first wrote it, as a hidden file beside it says.
 */
final class ReportFiles {
  private ReportFiles() {}

  /** The file itself, or one with the run's name added. Call it in the file's turn. */
  static Path claim(Path file, String run) {
    Path owner = file.resolveSibling("." + file.getFileName() + ".owner");
    long jvmStart = ManagementFactory.getRuntimeMXBean().getStartTime();
    if (Files.exists(file) && (file.toFile().lastModified() >= jvmStart || isOthers(owner, run))) {
      return ReportWriter.withInfix(file, "-" + run);
    }
    AtomicFile.write(owner, out -> out.write(run));
    return file;
  }

  private static boolean isOthers(Path owner, String run) {
    try {
      return !Files.readString(owner).equals(run);
    } catch (IOException none) {
      return false;
    }
  }
}
