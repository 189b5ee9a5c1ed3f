package dev.jlit.runner.ci.drift;

import java.util.stream.Collectors;
import java.util.Set;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One test under two toolchains, and what counts their differences. */
record Pair(Side before, Side after, DifferenceCounter tally) {
  /** One test under one toolchain. Each rerun may mark more of its transcript as noise. */
  static final class Side {
    /** Null if it cannot run again, as a snapshot's. */
    final Observer.@Nullable Run run;

    Transcript transcript;

    Side(Observer.@Nullable Run run, Transcript transcript) {
      this.run = run;
      this.transcript = transcript;
    }
  }

  /** How the commands that both sides ran differ; empty if none does. */
  Set<CommandComparison.Kind> kindsOfDifference() {
    return before.transcript.commands().keySet().stream()
        .filter(after.transcript.commands()::containsKey)
        .map(command -> before.transcript.compare(command, after.transcript))
        .filter(command -> !command.differences().isEmpty())
        .map(CommandComparison::kind)
        .collect(Collectors.toSet());
  }

  void count() {
    tally.compare(before.transcript, after.transcript);
  }
}
