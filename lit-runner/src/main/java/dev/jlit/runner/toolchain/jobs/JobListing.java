package dev.jlit.runner.toolchain.jobs;

import dev.jlit.runner.toolchain.NoiseMask;
import dev.jlit.runner.toolchain.ToolNames;
import dev.jlit.runner.util.Columns;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The two ways to print jobs. Neither holds a temporary name or an install path. */
public final class JobListing {
  private static final Pattern RUNTIME_FILE = Pattern.compile("[A-Za-z]?crt\\w*\\.o|null");
  private static final int MOST_FILES = 8;

  private JobListing() {}

  /** For each call a heading, and a row for each job with the files that it reads and writes. */
  public static List<String> table(JobLog log) {
    JobMask names = new JobMask(log, NoiseMask.USUAL);
    List<String> lines = new ArrayList<>();
    for (DriverCall call : log.calls()) {
      List<List<String>> rows = new ArrayList<>();
      for (Job job : call.jobs()) {
        String flow = files(job.inputs(), names) + " -> " + files(job.outputs(), names);
        rows.add(
            List.of(
                String.valueOf(rows.size() + 1),
                (job.tool() + " " + job.action()).strip(),
                job.role().text(),
                flow.strip()));
      }
      if (!lines.isEmpty()) {
        lines.add("");
      }
      lines.add(heading(call));
      Columns.align(rows).forEach(row -> lines.add("  " + row));
    }
    return lines;
  }

  /** For each job a heading, and its options one on a line. */
  public static List<String> flags(JobLog log) {
    JobMask names = new JobMask(log, foldersOf(log));
    List<String> lines = new ArrayList<>();
    for (Job job : log.jobs()) {
      lines.add((job.tool() + ": " + job.role().text()).strip());
      job.flags().forEach(flag -> lines.add("  " + names.numbered(flag)));
    }
    return lines;
  }

  /** The folders of the sources and the working folder, as the compile jobs name them. */
  private static NoiseMask foldersOf(JobLog log) {
    NoiseMask known = NoiseMask.USUAL;
    Set<String> written = new HashSet<>();
    for (Job job : log.jobs()) {
      for (String input : job.action().isEmpty() ? List.<String>of() : job.inputs()) {
        int end = input.length() - ToolNames.fileName(input).length() - 1;
        if (end > 0 && !written.contains(input) && input.matches("(?:/|\\w:).*(?<!\\.stub)")) {
          known = known.folder(input.substring(0, end), "<folder>");
        }
      }
      known = known.folder(job.valueOf("-fdebug-compilation-dir"), "<folder>");
      written.addAll(job.outputs());
    }
    return known;
  }

  private static String heading(DriverCall call) {
    int count = call.jobs().size();
    List<String> architectures = call.architectures();
    return (call.driver().isEmpty() ? "" : call.driver() + ": ")
        + (count == 1 ? "1 job" : count + " jobs")
        + (architectures.isEmpty() ? "" : " for " + String.join(", ", architectures));
  }

  private static String files(List<String> files, JobMask names) {
    List<String> shown =
        files.stream()
            .map(names::shortName)
            .filter(name -> !RUNTIME_FILE.matcher(name).matches())
            .distinct()
            .toList();
    return shown.size() <= MOST_FILES
        ? String.join(" ", shown)
        : String.join(" ", shown.subList(0, MOST_FILES))
            + " and "
            + (shown.size() - MOST_FILES)
            + " more";
  }
}
