package dev.jlit.runner.gate;

import static dev.jlit.runner.gate.JsonFiles.required;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One RUN line, in the stored form that {@link RunRecord} describes.
 *
 * @param line its line in the file, or 0 for a command of the suite's preamble
 * @param run its text before substitution, with single blanks, which is how a baseline knows it
 * @param fault what went wrong, if it failed
 */
public record LineRecord(int line, String run, LineResult result, @Nullable Fault fault) {
  public LineRecord {
    required(run, "run");
    required(result, "result");
  }

  /**
   * How a RUN line failed.
   *
   * @param command the line after substitution
   * @param errors the start of what failed commands, other than checks, wrote to stderr
   */
  public record Fault(String command, int exitStatus, String errors, List<Mismatch> mismatches) {
    public Fault {
      required(command, "command");
      required(errors, "errors");
      required(mismatches, "mismatches");
    }
  }
}
