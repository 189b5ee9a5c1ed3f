package dev.jlit.runner.ci.drift;

import static dev.jlit.runner.util.Fields.required;

import dev.jlit.runner.toolchain.Diagnostic;
import dev.jlit.runner.toolchain.NoiseMask;
import dev.jlit.runner.toolchain.jobs.JobLog;
import dev.jlit.runner.toolchain.jobs.JobMask;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What one command did, without temporary names, hashes and install paths. Snapshots store it.
 *
 * @param ending such as {@code exit 0}
 * @param messages its errors and warnings
 * @param functions the body of each function in its assembly or IR
 * @param lines the rest of its output
 * @param gap why this is not the whole of it, or ""
 */
record Observation(
    String ending,
    List<ObservedJob> jobs,
    List<String> messages,
    Map<String, List<String>> functions,
    List<String> lines,
    String gap) {
  static final String SUCCESS = "exit 0";

  Observation {
    required(ending, "ending");
    jobs = List.copyOf(required(jobs, "jobs"));
    messages = List.copyOf(required(messages, "messages"));
    required(functions, "functions").values().forEach(List::copyOf);
    lines = List.copyOf(required(lines, "lines"));
    required(gap, "gap");
  }

  Observation withGap(String reason) {
    return new Observation(ending, jobs, messages, functions, lines, reason);
  }

  /** {@code known} has the folders of the command's own test or build. */
  static Observation of(String ending, String output, String gap, NoiseMask known) {
    List<String> others = new ArrayList<>();
    JobLog log = JobLog.parse(output, others::add);
    JobMask names = new JobMask(log, known);
    Set<String> messages = new LinkedHashSet<>();
    List<String> rest = new ArrayList<>();
    for (String line : others) {
      if (!line.isBlank()
          && !NoiseMask.isNoiseLine(line)
          && NoiseMask.withoutSignature(line).equals(line)) {
        String masked = names.mask(line.stripTrailing());
        Optional<Diagnostic> message = Diagnostic.in(masked).filter(Diagnostic::isCompilerStyle);
        if (message.isPresent() && !masked.startsWith("\t") && !masked.startsWith(" ")) {
          messages.add(message.get().message());
        } else {
          rest.add(masked);
        }
      }
    }
    Listing listing = Listing.of(rest);
    return new Observation(
        ending,
        ObservedJob.allOf(log, names),
        List.copyOf(messages),
        listing.functions(),
        listing.otherLines(),
        gap);
  }
}
