package dev.jlit.runner.ci.drift;

import java.util.ArrayList;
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

    /** Each run as it was, without marks. */
    private final List<Transcript> runs = new ArrayList<>();

    Side(Observer.@Nullable Run run, Transcript transcript) {
      this.run = run;
      this.transcript = transcript;
      runs.add(transcript);
    }

    void addRun(Transcript again, ObservationStore store) {
      runs.add(again);
      transcript = transcript.measuredBy(again, store);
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

  /**
   * The commands that pass only by the later toolchain's noise, although none of its runs gave what
   * the earlier one steadily gives. A race or an unset variable looks like that.
   */
  List<String> startingToVary() {
    Transcript old = before.transcript;
    if (old.fromFormat1() || after.runs.size() == 1) {
      return List.of();
    }
    return old.commands().keySet().stream()
        .filter(after.transcript.commands()::containsKey)
        .filter(command -> passesByNoise(compare(command)))
        .filter(
            command ->
                after.runs.stream()
                    .filter(run -> run.commands().containsKey(command))
                    .noneMatch(run -> old.compare(command, run).differences().isEmpty()))
        .toList();
  }

  private static boolean passesByNoise(CommandComparison command) {
    return command.noise() > 0 && command.differences().isEmpty() && command.gaps().isEmpty();
  }

  void count() {
    List<String> varying = startingToVary();
    Transcript first = after.runs.get(0);
    tally.compare(
        before.transcript,
        after.transcript,
        command ->
            varying.contains(command)
                ? before.transcript.compare(command, first)
                : compare(command));
  }

  private CommandComparison compare(String command) {
    Transcript old = before.transcript;
    Transcript now = after.transcript;
    return compared.computeIfAbsent(
        Arrays.asList(command, old.commands().get(command), now.commands().get(command)),
        fresh -> old.compare(command, now));
  }
}
