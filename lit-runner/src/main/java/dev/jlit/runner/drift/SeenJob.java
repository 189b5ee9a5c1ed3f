package dev.jlit.runner.drift;

import static dev.jlit.runner.util.Fields.required;

import dev.jlit.runner.jobs.Job;
import dev.jlit.runner.jobs.JobLog;
import dev.jlit.runner.jobs.JobMask;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A job as it is compared and stored.
 *
 * @param side {@code host}, {@code device} or ""
 * @param after the jobs whose files it reads, counted from 1
 * @param flags masked, each with its value
 */
record SeenJob(
    String tool,
    String side,
    String architecture,
    String action,
    List<Integer> after,
    List<String> flags) {
  SeenJob {
    required(tool, "tool");
    required(side, "side");
    required(architecture, "architecture");
    required(action, "action");
    after = List.copyOf(required(after, "after"));
    flags = List.copyOf(required(flags, "flags"));
  }

  static List<SeenJob> allOf(JobLog log, JobMask names) {
    List<SeenJob> seen = new ArrayList<>();
    Map<String, Integer> writers = new HashMap<>();
    for (Job job : log.jobs()) {
      seen.add(
          new SeenJob(
              job.tool(),
              job.role().side().word(),
              job.role().architecture(),
              job.action(),
              job.inputs().stream().map(writers::get).filter(Objects::nonNull).toList(),
              job.flags().stream().map(names::unnumbered).map(String::intern).toList()));
      job.outputs().forEach(file -> writers.put(file, seen.size()));
      writers.remove("/dev/null");
    }
    return seen;
  }

  /** Such as {@code device cc1}. The side is left out where the tool's name tells it. */
  String subject() {
    return tool.matches("ptxas|cicc|nvlink|cudafe.*|collect2|.*-wrapper")
        ? tool
        : (side + " " + tool).strip();
  }

  /** Such as {@code device cc1 -S}. */
  String label() {
    return (subject() + " " + action).strip();
  }
}
