package dev.jlit.runner.ci.drift;

import dev.jlit.runner.ci.drift.CommandComparison.Kind;
import dev.jlit.runner.result.KernelChange;
import dev.jlit.runner.result.KernelRow;
import dev.jlit.runner.result.ToolchainDiff;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Compares toolchains, and runs again whatever differs, to tell a change from noise. Each method
 * throws a {@code CancellationException} if the observer is stopped.
 */
public final class ToolchainComparison implements AutoCloseable {
  /** How often both sides run again while all that differs may be chance. */
  private static final int MORE_ROUNDS = 3;

  private final Observer observer;
  private final MatrixPairs matrix;
  private final ObservationStore store = new ObservationStore();
  private final SortedMap<String, Pair.Side> single = new TreeMap<>();

  public ToolchainComparison(Observer observer) {
    this.observer = observer;
    matrix = new MatrixPairs(observer.cells(), observer.runs());
  }

  /** Whether there are at least two cells to compare. */
  public boolean hasMatrix() {
    return matrix.hasSteps();
  }

  /** One for each step along an axis of the matrix. */
  public List<ToolchainDiff> compareMatrix() {
    List<Pair> pairs = new ArrayList<>();
    observer.observe(
        observer.runs(), false, store, (run, seen) -> pairs.addAll(matrix.add(run, seen)));
    count(pairs);
    return matrix.diffs().stream().map(this::withListings).toList();
  }

  /** Compares two runs of the one toolchain. */
  public ToolchainDiff compareWithItself() {
    Map<String, Pair.Side> first = new TreeMap<>(observeSingle());
    single.clear();
    return compareWith(first, "first run");
  }

  /** Compares the tests of one name. The commands of a test that only one side has differ. */
  public ToolchainDiff compareWith(Snapshot stored, String storedName) {
    Map<String, Pair.Side> sides = new TreeMap<>();
    stored.tests().forEach((name, test) -> sides.put(name, new Pair.Side(null, test)));
    return compareWith(sides, storedName);
  }

  private ToolchainDiff compareWith(Map<String, Pair.Side> stored, String storedName) {
    DifferenceCounter tally = new DifferenceCounter(storedName, "this run");
    Set<String> names = new TreeSet<>(stored.keySet());
    names.addAll(observeSingle().keySet());
    List<Pair> pairs = new ArrayList<>();
    for (String name : names) {
      Transcript none = Transcript.of(name, "", Map.of(), false);
      pairs.add(
          new Pair(
              stored.getOrDefault(name, new Pair.Side(null, none)),
              single.getOrDefault(name, new Pair.Side(null, none)),
              tally));
    }
    count(pairs);
    return withListings(tally.result());
  }

  /** What the one toolchain does, with the noise of at least two runs marked. */
  public Snapshot record() {
    List<Pair.Side> due = List.copyOf(observeSingle().values());
    for (int round = 0; round <= MORE_ROUNDS; round++) {
      runAgain(due.stream(), true);
      due = due.stream().filter(side -> hasNoise(side.transcript)).toList();
    }
    return snapshot();
  }

  @Override
  public void close() {
    store.close();
  }

  private ToolchainDiff withListings(ToolchainDiff diff) {
    List<KernelRow> rows = diff.kernelRows();
    List<KernelChange> listed = store.listings.addTo(rows.stream().map(KernelRow::change).toList());
    return diff.withKernels(
        IntStream.range(0, rows.size())
            .mapToObj(i -> new KernelRow(listed.get(i), rows.get(i).where()))
            .toList());
  }

  private Snapshot snapshot() {
    SortedMap<String, Transcript> tests = new TreeMap<>();
    observeSingle().forEach((name, side) -> tests.put(name, side.transcript));
    return new Snapshot(tests);
  }

  private Map<String, Pair.Side> observeSingle() {
    if (single.isEmpty()) {
      observer.observe(
          observer.runs(),
          false,
          store,
          (run, seen) -> single.put(run.test(), new Pair.Side(run, seen)));
    }
    return single;
  }

  /** One side's rerun shows most noise. A timer or a race may repeat itself, and takes more. */
  private void count(List<Pair> pairs) {
    Map<Pair, Set<Kind>> due = new LinkedHashMap<>();
    pairs.forEach(pair -> due.put(pair, pair.kindsOfDifference()));
    due.values().removeIf(Set::isEmpty);
    // Cold starts would double the time that a driver's tests take.
    Map<Boolean, List<Pair>> byStart =
        due.keySet().stream()
            .collect(
                Collectors.partitioningBy(
                    pair -> !due.getOrDefault(pair, Set.of()).contains(Kind.JOBS)));
    byStart.forEach((isCold, some) -> runAgain(some.stream().map(Pair::after), isCold));
    for (int round = 0; round < MORE_ROUNDS; round++) {
      due.keySet().removeIf(pair -> !mayBeChance(pair));
      runAgain(due.keySet().stream().flatMap(pair -> Stream.of(pair.before(), pair.after())), true);
    }
    pairs.forEach(Pair::count);
  }

  private static boolean mayBeChance(Pair pair) {
    return pair.kindsOfDifference().equals(Set.of(Kind.CHANCE)) || !pair.startingToVary().isEmpty();
  }

  private static boolean hasNoise(Transcript transcript) {
    return transcript.commands().values().stream()
        .anyMatch(command -> Variation.count(command.get()) > 0);
  }

  private void runAgain(Stream<Pair.Side> sides, boolean isCold) {
    // Both sides have one run if a toolchain is compared with itself.
    Map<Observer.Run, Set<Pair.Side>> byRun = new LinkedHashMap<>();
    sides.forEach(
        side -> {
          if (side.run != null) {
            byRun.computeIfAbsent(side.run, fresh -> new HashSet<>()).add(side);
          }
        });
    if (!byRun.isEmpty()) {
      observer.observe(
          List.copyOf(byRun.keySet()),
          isCold,
          store,
          (run, again) ->
              Objects.requireNonNull(byRun.get(run)).forEach(side -> side.addRun(again, store)));
    }
  }
}
