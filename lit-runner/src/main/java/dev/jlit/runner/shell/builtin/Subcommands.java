package dev.jlit.runner.shell.builtin;

import dev.jlit.runner.command.JavaCommand;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.toolchain.jobs.JobsTool;
import dev.jlit.runner.toolchain.kernels.KernelsTool;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The subcommands of {@code jlit} that a RUN line can call without a jlit on PATH. */
public final class Subcommands {
  public static final List<String> NAMES = List.of("jobs", "kernels");

  /** The name of the shim that stands for them under an external shell. */
  public static final String SHIM = "jlit-subcommand";

  private Subcommands() {}

  /** The command for {@code jlit} with these arguments, if it is one of them. */
  public static @Nullable JavaCommand of(List<String> arguments, ProcessScope scope) {
    return switch (arguments.isEmpty() ? "" : arguments.get(0)) {
      case "jobs" -> new JobsTool();
      case "kernels" -> new KernelsTool(scope);
      default -> null;
    };
  }
}
