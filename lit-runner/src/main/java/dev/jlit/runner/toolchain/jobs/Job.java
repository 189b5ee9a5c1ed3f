package dev.jlit.runner.toolchain.jobs;

import dev.jlit.runner.toolchain.ToolNames;
import java.util.List;
import java.util.regex.Pattern;

/**
 * One program that a compiler driver runs.
 *
 * @param program as printed, without quotes
 * @param tool its name without folder, version or target, such as {@code ptxas}; for {@code clang
 *     -cc1} it is {@code cc1}
 * @param flags all its arguments in order, files too
 * @param isThreaded whether {@code nvcc --threads} ran it, which prints jobs as they happen to
 *     start
 */
public record Job(
    String program, String tool, JobRole role, List<JobFlag> flags, boolean isThreaded) {
  private static final Pattern ACTION =
      Pattern.compile("-[ESc]|-emit-(?:obj|llvm|llvm-bc|pch)|-fsyntax-only|-unbundle");

  public Job {
    flags = List.copyOf(flags);
  }

  /** The job that has these words, the first of which is its program. */
  public static Job of(List<String> words) {
    String program = words.get(0);
    List<String> arguments = words.subList(1, words.size());
    boolean inClang = !arguments.isEmpty() && arguments.get(0).startsWith("-cc1");
    String tool = inClang ? arguments.get(0).substring(1) : ToolNames.of(program);
    List<JobFlag> flags = JobArguments.group(tool, inClang, arguments);
    return new Job(
        program,
        tool,
        JobRole.of(program, tool, flags),
        flags,
        !arguments.isEmpty() && JobArguments.isNvccLog(words.get(words.size() - 1)));
  }

  public List<String> inputs() {
    return flags.stream().flatMap(flag -> flag.reads().stream()).toList();
  }

  public List<String> outputs() {
    return flags.stream().flatMap(flag -> flag.writes().stream()).toList();
  }

  /** The option that says how far it goes, such as {@code -S}; or "". */
  public String action() {
    for (JobFlag flag : flags) {
      if (ACTION.matcher(flag.words().get(0)).matches()) {
        return flag.text();
      }
    }
    return "";
  }

  /** The value of the first such option; or "". */
  public String valueOf(String option) {
    return JobRole.first(flags, List.of(option));
  }
}
