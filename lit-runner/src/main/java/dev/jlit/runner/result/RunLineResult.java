package dev.jlit.runner.result;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One RUN line of a script.
 *
 * @param line its line in the test file, or 0 for a command that the suite's preamble or format
 *     adds
 * @param written its text before substitution
 * @param command its text after substitution, in a form that can be pasted into a shell
 * @param problem why the line has no verdict, or "" if it has one
 * @param pipelines those that ran, in order; under an external shell, one command for the whole
 *     line
 */
public record RunLineResult(
    int line,
    String written,
    String command,
    Status status,
    int exitStatus,
    String problem,
    List<PipelineResult> pipelines) {

  /** What became of the line. One that was cancelled while it ran has failed. */
  public enum Status {
    PASSED,
    FAILED,
    NOT_RUN
  }

  public RunLineResult {
    pipelines = List.copyOf(pipelines);
  }

  /** What stands for the written text of a command that a format adds. The name may be "". */
  public static String added(String name) {
    return "(" + (name.isEmpty() ? "preamble" : name) + ")";
  }

  /** How logs name a line. */
  public static String label(int line, String written) {
    if (line > 0) {
      return "RUN: at line " + line;
    }
    boolean isNamed = written.startsWith("(") && !written.equals(added(""));
    return isNamed ? written.substring(1, written.length() - 1) : "preamble command line";
  }

  /** Whether substitution left nothing to run, as when an {@code %if} is false. */
  public boolean isEmpty() {
    return command.isBlank();
  }

  /** Every command that ran, in order. */
  public List<CommandResult> commands() {
    List<CommandResult> commands = new ArrayList<>();
    for (PipelineResult pipeline : pipelines) {
      commands.addAll(pipeline.commands());
    }
    return commands;
  }

  /** The pipeline that gave the line its status, which is the last that ran; null if none did. */
  public @Nullable PipelineResult decider() {
    return pipelines.isEmpty() ? null : pipelines.get(pipelines.size() - 1);
  }

  /** The commands whose failure made the line fail, in order. */
  public List<CommandResult> culprits() {
    PipelineResult decider = decider();
    return decider == null || status != Status.FAILED ? List.of() : decider.culprits();
  }

  /** The same with those of their pipeline whose failure did not count, for want of pipefail. */
  public List<CommandResult> failures() {
    PipelineResult decider = decider();
    return decider == null || status != Status.FAILED ? List.of() : decider.failures();
  }

  RunLineResult withoutPipelines() {
    return new RunLineResult(line, written, command, status, exitStatus, problem, List.of());
  }
}
