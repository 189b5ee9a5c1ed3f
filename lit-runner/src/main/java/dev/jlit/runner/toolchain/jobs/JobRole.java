package dev.jlit.runner.toolchain.jobs;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What a job builds for.
 *
 * @param triple empty if the job does not say
 * @param architecture such as {@code sm_80} or {@code x86-64}; empty if the job does not say
 */
public record JobRole(Side side, String triple, String architecture) {
  /** A job that packs device code for the host, such as fatbinary, is on neither side. */
  public enum Side {
    HOST,
    DEVICE,
    NEITHER;

    /** As tables show it; empty for neither. */
    public String word() {
      return this == NEITHER ? "" : name().toLowerCase(Locale.ROOT);
    }
  }

  private static final Pattern DEVICE_TRIPLE = Pattern.compile("^(?:nvptx|amdgcn|spir|r600)");
  private static final Pattern DEVICE_CPU = Pattern.compile("^(?:sm_|compute_|lto_|gfx)");
  private static final Set<String> DEVICE_TOOLS =
      Set.of("cicc", "ptxas", "nvlink", "clang-nvlink-wrapper", "llvm-spirv", "amd-llvm-spirv");
  private static final Set<String> DEVICE_FLAGS =
      Set.of(
          "-fcuda-is-device",
          "-fopenmp-is-device",
          "-fopenmp-is-target-device",
          "-fsycl-is-device",
          "-m elf64_amdgpu",
          "-plugin-opt=-amdgpu-internalize-symbols");
  private static final Pattern PACKERS =
      Pattern.compile("fatbinary|.*offload-(?:bundler|packager|binary)|llvm-link|opt|rm");
  private static final List<String> CPU_OPTIONS =
      List.of(
          "-target-cpu", "--gpu-name", "-arch", "--arch", "-plugin-opt=mcpu", "-mcpu", "-march");

  static JobRole of(String program, String tool, List<JobFlag> flags) {
    String triple = first(flags, List.of("-triple", "-mtriple", "--host-triple", "-imultiarch"));
    String cpu = first(flags, CPU_OPTIONS);
    // nvcc has the host compiler preprocess for each device, but defines this for the host too.
    String macro = first(flags, List.of("-D__CUDA_ARCH__"));
    if (macro.length() > 1 && flags.stream().anyMatch(flag -> flag.text().equals("-E"))) {
      return new JobRole(Side.DEVICE, triple, "compute_" + macro.substring(0, macro.length() - 1));
    }
    boolean device =
        DEVICE_TRIPLE.matcher(triple).find()
            || DEVICE_CPU.matcher(cpu).find()
            || DEVICE_TOOLS.contains(tool)
            || program.contains("/accel/")
            || flags.stream().anyMatch(flag -> DEVICE_FLAGS.contains(flag.text()));
    Side other = PACKERS.matcher(tool).matches() ? Side.NEITHER : Side.HOST;
    return new JobRole(device ? Side.DEVICE : other, triple, cpu);
  }

  static String first(List<JobFlag> flags, List<String> options) {
    for (String option : options) {
      for (JobFlag flag : flags) {
        String value = flag.valueOf(option);
        if (value != null) {
          return value;
        }
      }
    }
    return "";
  }

  /** Such as {@code device amdgcn-amd-amdhsa gfx906}. */
  public String text() {
    return (side.word() + " " + (triple + " " + architecture).strip()).strip();
  }
}
