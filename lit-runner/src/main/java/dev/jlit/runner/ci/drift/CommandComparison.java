package dev.jlit.runner.ci.drift;

import dev.jlit.runner.result.Kernel;
import dev.jlit.runner.toolchain.ToolNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * How one command differs between two toolchains.
 *
 * @param gaps why it was not compared in full
 * @param noise how many words were left out, since they vary from run to run
 * @param kernels the later side's, if they could be compared
 */
record CommandComparison(
    List<Difference> differences, List<String> gaps, int noise, Kind kind, List<Kernel> kernels) {
  /** What differs, as far as that tells how to look for noise in it. */
  enum Kind {
    /**
     * Only what two runs may share by chance, as a timer's digits or the order of threads' lines.
     */
    CHANCE,
    /** A driver's jobs or its refusal, on which no address bears. */
    JOBS,
    OTHER
  }

  private static final Set<String> PLAIN_ENDINGS = Set.of(Observation.SUCCESS, "exit 1");

  CommandComparison(List<Difference> differences, List<String> gaps, int noise, Kind kind) {
    this(differences, gaps, noise, kind, List.of());
  }

  static CommandComparison of(Observation old, Observation now) {
    CommandComparison outputs = ofOutputs(old, now);
    if (!old.ending().equals(now.ending())) {
      return outputs;
    }
    List<Kernel> kernels = old.allKernels().whole() ? now.allKernels().found() : List.of();
    // What varies from run to run in a binary is left out, and may hold a kernel.
    if (outputs.differences.isEmpty()
        && !old.allKernels().equals(now.allKernels())
        && old.allKernels().changesTo(now.allKernels()).stream()
            .anyMatch(it -> it.kind().fails())) {
      String text = "a kernel is worse or gone";
      List<Difference> found = List.of(new Difference("kernels", text, text));
      return new CommandComparison(found, outputs.gaps, outputs.noise, Kind.OTHER, kernels);
    }
    return new CommandComparison(
        outputs.differences, outputs.gaps, outputs.noise, outputs.kind, kernels);
  }

  private static CommandComparison ofOutputs(Observation old, Observation now) {
    List<String> gaps = new ArrayList<>(List.of(now.gap().isEmpty() ? old.gap() : now.gap()));
    gaps.remove("");
    int noise = Math.max(Variation.count(old), Variation.count(now));
    if (old.equals(now) || List.of(old.ending(), now.ending()).contains(Variation.ALL)) {
      return new CommandComparison(List.of(), gaps, noise, Kind.CHANCE);
    }
    if (!old.ending().equals(now.ending())) {
      Kind kind = isRefused(old) || isRefused(now) ? Kind.JOBS : Kind.CHANCE;
      return new CommandComparison(ofEndings(old, now), gaps, noise, kind);
    }
    Observation after = Variation.conform(now, old);
    Observation before = Variation.conform(old, after);
    List<Difference> found = new ArrayList<>(ofJobs(before, after));
    boolean isCode = !before.functions().isEmpty() || !after.functions().isEmpty();
    Kind firm = found.isEmpty() ? Kind.OTHER : Kind.JOBS;
    boolean mayBeChance =
        (found.isEmpty() || noise > 0)
            && before.functions().equals(after.functions())
            && (noise > 0 || haveSameWords(before.lines(), after.lines()));
    found.addAll(
        isCode
            ? CodeComparison.between(before, after)
            : LineComparison.between("", before.lines(), after.lines()));
    found.addAll(ofFiles(before.files(), after.files()));
    BinaryComparison binaries = BinaryComparison.of(before.binaries(), after.binaries());
    found.addAll(binaries.differences());
    if (!binaries.unclear().isEmpty()) {
      gaps.add("a binary differs, but may do so only by the paths in it");
    }
    return new CommandComparison(
        found, gaps, noise, mayBeChance && binaries.differences().isEmpty() ? Kind.CHANCE : firm);
  }

  /** Whether a driver refused its arguments, which it does every time. A job may fail by chance. */
  private static boolean isRefused(Observation seen) {
    return seen.ending().equals("exit 1")
        && seen.lines().stream()
            .map(line -> line.split(": error: ", 2))
            .anyMatch(
                parts ->
                    parts.length == 2
                        && ToolNames.isDriver(parts[0])
                        && !parts[1].contains(" command"));
  }

  /** Whatever else differs follows from this. An error tells more than status 1, but not more. */
  private static List<Difference> ofEndings(Observation before, Observation after) {
    List<Difference> found =
        LineComparison.between(
            "", Variation.conform(before, after).lines(), Variation.conform(after, before).lines());
    found.removeIf(message -> !message.subject().equals(LineComparison.ERROR));
    if (found.isEmpty() || !PLAIN_ENDINGS.containsAll(List.of(before.ending(), after.ending()))) {
      String text = before.ending() + Difference.ARROW + after.ending();
      found.add(Difference.of("ending", text, text, before.ending(), after.ending()));
    }
    return found;
  }

  private static List<Difference> ofJobs(Observation before, Observation after) {
    boolean failed = !after.ending().equals(Observation.SUCCESS);
    if (failed && before.jobs().isEmpty() != after.jobs().isEmpty()) {
      String text = (after.jobs().isEmpty() ? "no longer" : "now") + " listed despite an error";
      return List.of(new Difference("jobs", text, text));
    }
    return JobComparison.between(before.jobs(), after.jobs());
  }

  private static List<Difference> ofFiles(
      Map<String, List<String>> before, Map<String, List<String>> after) {
    List<Difference> found = new ArrayList<>();
    Set<String> names = new TreeSet<>(before.keySet());
    names.addAll(after.keySet());
    for (String name : names) {
      List<String> old = before.get(name);
      List<String> now = after.get(name);
      if (old == null || now == null) {
        String sign = old == null ? "+ " : "- ";
        found.add(Difference.alone("file", sign + "file", sign, name));
      } else {
        found.addAll(LineComparison.between(name + ": ", old, now));
      }
    }
    return found;
  }

  /** Whether the two differ at most in their numbers and their order. */
  private static boolean haveSameWords(List<String> before, List<String> after) {
    return before.size() == after.size()
        && Hunks.without(
                Hunks.without(before, after).stream().map(Hunks::withoutNumbers).toList(),
                Hunks.without(after, before).stream().map(Hunks::withoutNumbers).toList())
            .isEmpty();
  }
}
