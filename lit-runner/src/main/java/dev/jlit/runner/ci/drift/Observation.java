package dev.jlit.runner.ci.drift;

import static dev.jlit.runner.util.Fields.required;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that one command did, without its proved noise. {@link OutputReader} makes it, {@link
 * Variation} marks its measured noise, and snapshots store it.
 *
 * @param ending such as {@code exit 0}
 * @param lines its text in order, messages too, with a line in the place of each function
 * @param functions the lines of each function in its assembly or IR
 * @param files the lines of the text files that its test left under {@code %t}, by name
 * @param binaries what is compared by digests, by name: binary outputs, and the ends of long ones
 * @param gap why this is not the whole of it, or ""
 * @param kernels null if it has none, which keeps a snapshot short
 */
record Observation(
    String ending,
    List<ObservedJob> jobs,
    List<String> lines,
    Map<String, List<String>> functions,
    Map<String, List<String>> files,
    Map<String, Binary> binaries,
    String gap,
    @Nullable ObservedKernels kernels) {
  static final String SUCCESS = "exit 0";

  Observation {
    required(ending, "ending");
    jobs = List.copyOf(required(jobs, "jobs"));
    lines = List.copyOf(required(lines, "lines"));
    required(functions, "functions").values().forEach(List::copyOf);
    required(files, "files").values().forEach(List::copyOf);
    required(binaries, "binaries").values().forEach(each -> required(each, "binaries"));
    required(gap, "gap");
    kernels = ObservedKernels.NONE.equals(kernels) ? null : kernels;
  }

  Observation(
      String ending,
      List<ObservedJob> jobs,
      List<String> lines,
      Map<String, List<String>> functions,
      Map<String, List<String>> files,
      Map<String, Binary> binaries,
      String gap) {
    this(ending, jobs, lines, functions, files, binaries, gap, null);
  }

  ObservedKernels allKernels() {
    return kernels == null ? ObservedKernels.NONE : kernels;
  }

  Observation withKernels(ObservedKernels found) {
    return new Observation(ending, jobs, lines, functions, files, binaries, gap, found);
  }

  Observation withJobs(List<ObservedJob> listed) {
    return new Observation(ending, listed, lines, functions, files, binaries, gap, kernels);
  }

  /** Of a command about which nothing is known. */
  static Observation unread(String reason) {
    return new Observation(
        Variation.ALL, List.of(), List.of(), Map.of(), Map.of(), Map.of(), reason);
  }

  /** All its lists of lines and of flags. */
  Stream<List<String>> texts() {
    return Stream.of(
            Stream.of(lines),
            jobs.stream().map(ObservedJob::flags),
            functions.values().stream(),
            files.values().stream())
        .flatMap(lists -> lists);
  }

  /** The first reason stays. */
  Observation withGap(String reason) {
    return gap.isEmpty()
        ? new Observation(ending, jobs, lines, functions, files, binaries, reason, kernels)
        : this;
  }
}
