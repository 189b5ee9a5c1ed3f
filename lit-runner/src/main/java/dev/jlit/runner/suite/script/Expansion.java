package dev.jlit.runner.suite.script;

import dev.jlit.runner.os.process.DeviceDemand;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A script after substitution.
 *
 * @param runs the config's preamble and then the RUN lines, without those that are at fault
 * @param conditions those of {@code %if}
 * @param faults the test's own
 * @param obstacle the first reason not to run it: one of those faults, or a missing tool
 * @param complete false if a line has too many conditions to try in all combinations
 */
public record Expansion(
    List<ExpandedRun> runs,
    List<Condition> conditions,
    List<ScriptException> faults,
    @Nullable ScriptException obstacle,
    boolean complete) {

  /** The most that any of its lines asks for with {@code %{gpu}}. */
  DeviceDemand deviceDemand() {
    DeviceDemand largest = DeviceDemand.NONE;
    for (ExpandedRun run : runs) {
      largest = largest.and(DeviceDemand.in(run.shell().text()));
    }
    return largest;
  }
}
