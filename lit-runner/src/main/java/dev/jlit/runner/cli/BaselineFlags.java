package dev.jlit.runner.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that compare a run with a baseline, or record one. {@link Gate} obeys them. */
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

  boolean isRequested() {
    return toCompare != null || toWrite != null;
  }
}
