package dev.jlit.runner.drift;

import static dev.jlit.runner.util.Fields.required;

import dev.jlit.runner.jobs.JobLog;
import dev.jlit.runner.jobs.StableNames;
import dev.jlit.runner.util.Incidentals;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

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
    List<SeenJob> jobs,
    List<String> messages,
    Map<String, List<String>> functions,
    List<String> lines,
    String gap) {
  static final String SUCCESS = "exit 0";

  private static final Pattern MESSAGE =
      Pattern.compile("(?:^|[: ])((?:fatal error|error|warning|fatal|remark) *: .*)");

  /** Lines that only say which version made the output. */
  private static final Pattern SIGNATURE =
      Pattern.compile(
          "clang version \\d|LLVM version \\d|GCC: \\(|Compiler Build ID|Cuda compilation tools"
              + "|Based on NVVM|^\\d+ (?:errors?|warnings?).* generated");

  /** LLVM's timers, and the bundler's figures, which depend on the hashes in what it packs. */
  private static final Pattern STATISTIC =
      Pattern.compile(
          "(?:Total file size|Binary size \\w+ compression|(?:Dec|C)ompression (?:rate|ratio|speed)"
              + "|Truncated MD5 hash| *Total Execution Time)[^:]{0,30}: "
              + "|.{0,60}---Wall Time---| +\\d+\\.\\d{4} \\( *[\\d.]+%\\)| +-----  ");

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
  static Observation of(String ending, String output, String gap, Incidentals known) {
    List<String> others = new ArrayList<>();
    JobLog log = JobLog.parse(output, others::add);
    StableNames names = new StableNames(log, known);
    Set<String> messages = new LinkedHashSet<>();
    List<String> rest = new ArrayList<>();
    for (String line : others) {
      if (!line.isBlank()
          && !SIGNATURE.matcher(line).find()
          && !STATISTIC.matcher(line).lookingAt()) {
        String masked = names.mask(line.stripTrailing());
        Matcher message = MESSAGE.matcher(masked);
        if (message.find() && !masked.startsWith("\t") && !masked.startsWith(" ")) {
          messages.add(message.group(1));
        } else {
          rest.add(masked);
        }
      }
    }
    Listing listing = Listing.of(rest);
    return new Observation(
        ending,
        SeenJob.allOf(log, names),
        List.copyOf(messages),
        listing.functions(),
        listing.otherLines(),
        gap);
  }
}
