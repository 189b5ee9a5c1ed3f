package dev.jlit.runner.ci.drift;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * What the commands of one test, or of one source file, did under one toolchain.
 *
 * @param test its name, which is the same under every toolchain
 * @param file how examples name it
 * @param whyCutShort why it may lack commands, such as {@code UNSUPPORTED}; or ""
 * @param commands by a name that stays when lines are added above the command. Each may have to be
 *     read back from an {@link ObservationStore}
 * @param lines the line of each command, where that is known
 * @param fromFormat1 whether it holds only what {@link Format1} did
 */
record Transcript(
    String test,
    String file,
    String whyCutShort,
    Map<String, Supplier<Observation>> commands,
    Map<String, Integer> lines,
    boolean fromFormat1) {

  /** Of commands that have no lines. */
  static Transcript of(
      String test, String whyCutShort, Map<String, Observation> commands, boolean fromFormat1) {
    Map<String, Supplier<Observation>> held = new LinkedHashMap<>();
    commands.forEach((name, seen) -> held.put(name, () -> seen));
    return new Transcript(test, test, whyCutShort, held, Map.of(), fromFormat1);
  }

  /** With marks for what another run under the same toolchain did differently. */
  Transcript measuredBy(Transcript again, ObservationStore store) {
    Map<String, Supplier<Observation>> marked = new LinkedHashMap<>(commands);
    marked.replaceAll(
        (name, first) -> {
          Supplier<Observation> second = again.commands.get(name);
          if (second == null) {
            return first;
          }
          Observation seen = first.get();
          Observation measured = Variation.of(seen, second.get()).withKernels(seen.allKernels());
          return measured.equals(seen) ? first : store.put(measured);
        });
    return new Transcript(test, file, whyCutShort, marked, lines, fromFormat1);
  }

  Observation observation(String command) {
    return Objects.requireNonNull(commands.get(command)).get();
  }

  /** Compares a command that both this and the later one have. */
  CommandComparison compare(String command, Transcript later) {
    try {
      Observation old = observation(command);
      Observation now = later.observation(command);
      return fromFormat1 ? Format1.compare(old, now) : CommandComparison.of(old, now);
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
      // No output may end a run, or keep the other commands from being compared.
      String gap = "jlit could not compare the outputs: " + e.getClass().getSimpleName();
      return new CommandComparison(List.of(), List.of(gap), 0, CommandComparison.Kind.OTHER);
    }
  }
}
