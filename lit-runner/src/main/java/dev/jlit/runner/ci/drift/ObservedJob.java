package dev.jlit.runner.ci.drift;

import static dev.jlit.runner.util.Fields.required;

import dev.jlit.runner.toolchain.ToolNames;
import dev.jlit.runner.toolchain.jobs.Job;
import dev.jlit.runner.toolchain.jobs.JobLog;
import dev.jlit.runner.toolchain.jobs.JobMask;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A job as it is compared and stored.
 *
 * @param folder where its program is, or "" if the driver leaves that to PATH
 * @param side {@code host}, {@code device} or ""
 * @param after the jobs whose files it reads, counted from 1
 * @param flags masked, each with its value
 */
record ObservedJob(
    String tool,
    String folder,
    String side,
    String architecture,
    String action,
    List<Integer> after,
    List<String> flags) {
  ObservedJob {
    required(tool, "tool");
    required(folder, "folder");
    required(side, "side");
    required(architecture, "architecture");
    required(action, "action");
    after = List.copyOf(required(after, "after"));
    flags = List.copyOf(required(flags, "flags"));
  }

  static List<ObservedJob> allOf(JobLog log, JobMask names) {
    List<ObservedJob> seen = new ArrayList<>();
    Map<String, Integer> writers = new HashMap<>();
    for (Job job :
        log.calls().stream().flatMap(call -> inSteadyOrder(call.jobs(), names)).toList()) {
      seen.add(
          new ObservedJob(
              job.tool(),
              folderOf(names.mask(job.program())),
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

  /** Jobs that run on threads have no order but that of the files between them. */
  private static Stream<Job> inSteadyOrder(List<Job> jobs, JobMask names) {
    if (jobs.stream().noneMatch(Job::isThreaded)) {
      return jobs.stream();
    }
    Map<String, Integer> stageOfFile = new HashMap<>();
    IdentityHashMap<Job, Integer> stages = new IdentityHashMap<>();
    for (Job job : jobs) {
      int stage =
          1
              + job.inputs().stream()
                  .mapToInt(file -> stageOfFile.getOrDefault(file, 0))
                  .max()
                  .orElse(0);
      stages.put(job, stage);
      job.outputs().forEach(file -> stageOfFile.put(file, stage));
    }
    return jobs.stream()
        .sorted(
            Comparator.<Job>comparingInt(job -> stages.getOrDefault(job, 0))
                .thenComparing(job -> job.role().architecture())
                .thenComparing(Job::tool)
                .thenComparing(
                    job -> job.flags().stream().map(names::unnumbered).toList().toString()));
  }

  private static String folderOf(String program) {
    return program.substring(0, program.length() - ToolNames.fileName(program).length());
  }

  ObservedJob withFlags(List<String> others) {
    return new ObservedJob(tool, folder, side, architecture, action, after, others);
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
