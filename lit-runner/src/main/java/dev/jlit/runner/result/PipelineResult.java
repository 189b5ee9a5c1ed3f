package dev.jlit.runner.result;

import java.util.ArrayList;
import java.util.List;

/** The commands of one pipeline that ran. Each but the last feeds the next. */
public record PipelineResult(List<CommandResult> commands, int status) {
  private static final int BROKEN_PIPE = Termination.SIGNAL_BASE + 13;

  public PipelineResult {
    commands = List.copyOf(commands);
  }

  /** The commands that failed, in order, without those that only lost their reader. */
  public List<CommandResult> culprits() {
    List<CommandResult> culprits = new ArrayList<>();
    for (int i = commands.size() - 1; i >= 0; i--) {
      CommandResult command = commands.get(i);
      if (command.status() != 0 && (culprits.isEmpty() || command.status() != BROKEN_PIPE)) {
        culprits.add(0, command);
      }
    }
    return culprits;
  }
}
