package dev.jlit.runner.result;

import java.util.ArrayList;
import java.util.List;

/**
 * The commands of one pipeline that ran. Each but the last feeds the next.
 *
 * @param pipefail whether any command could make it fail, and not only the last
 */
public record PipelineResult(List<CommandResult> commands, int status, boolean pipefail) {
  private static final int BROKEN_PIPE = Termination.SIGNAL_BASE + 13;

  public PipelineResult {
    commands = List.copyOf(commands);
  }

  /** One that ran with {@code pipefail}. */
  public PipelineResult(List<CommandResult> commands, int status) {
    this(commands, status, true);
  }

  /** The commands whose failure made it fail, in order. */
  public List<CommandResult> culprits() {
    if (pipefail) {
      return failures();
    }
    return status == 0 ? List.of() : List.of(commands.get(commands.size() - 1));
  }

  /** The commands that failed, in order, without those that only lost their reader. */
  public List<CommandResult> failures() {
    List<CommandResult> failures = new ArrayList<>();
    for (int i = commands.size() - 1; i >= 0; i--) {
      CommandResult command = commands.get(i);
      if (command.status() != 0 && (failures.isEmpty() || command.status() != BROKEN_PIPE)) {
        failures.add(0, command);
      }
    }
    return failures;
  }
}
