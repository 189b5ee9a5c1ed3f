package dev.jlit.runner.ci.drift;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One test under two toolchains, and what counts their differences. */
final class Pair {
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

  private final Side before;
  private final Side after;
  private final DifferenceCounter tally;

  /** By command and by both sides' observations of it. A rerun replaces only those with noise. */
  private final Map<List<Object>, CommandComparison> compared = new HashMap<>();

  Pair(Side before, Side after, DifferenceCounter tally) {
    this.before = before;
    this.after = after;
    this.tally = tally;
  }

  Side before() {
    return before;
  }

  Side after() {
    return after;
  }

  /** How the commands that both sides ran differ; empty if none does. */
  Set<CommandComparison.Kind> kindsOfDifference() {
    return before.transcript.commands().keySet().stream()
        .filter(after.transcript.commands()::containsKey)
        .map(this::compare)
        .filter(command -> !command.differences().isEmpty())
        .map(CommandComparison::kind)
        .collect(Collectors.toSet());
  }

  void count() {
    tally.compare(before.transcript, after.transcript, this::compare);
  }

  private CommandComparison compare(String command) {
    Transcript old = before.transcript;
    Transcript now = after.transcript;
    return compared.computeIfAbsent(
        Arrays.asList(command, old.commands().get(command), now.commands().get(command)),
        fresh -> old.compare(command, now));
  }
}
