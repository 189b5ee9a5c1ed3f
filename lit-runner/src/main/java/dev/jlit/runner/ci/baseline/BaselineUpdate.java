package dev.jlit.runner.ci.baseline;

import static java.util.stream.Collectors.groupingBy;

import dev.jlit.runner.ci.store.LineResult;
import dev.jlit.runner.result.FailureFacts;
import dev.jlit.runner.result.Fingerprint;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.RunSetup;
import dev.jlit.runner.result.TestId;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.support.JlitException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A baseline with a run's results written into it. What the run did not cover stays as it was.
 *
 * @param recorded how many entries come from the run
 * @param removed how many entries were dropped because their tests are gone
 * @param refused the tests whose failure cannot be a known one, each with the reason
 */
public record BaselineUpdate(Baseline baseline, int recorded, int removed, List<String> refused) {
  private static final int FACTS_LISTED = 40;
  private static final int LONGEST_FACT_LISTED = 1000;

  /** Throws {@link JlitException} if the run is no sound base for one. */
  public static BaselineUpdate of(Baseline old, RunResult run) {
    return of(old, BaselineShare.WHOLE, run, false);
  }

  /**
   * The same for one share of the file.
   *
   * @param tightens whether the run has passed the gate of this baseline, which must not get looser
   */
  static BaselineUpdate of(Baseline file, BaselineShare share, RunResult run, boolean tightens) {
    if (!run.isComplete()) {
      throw new JlitException("a baseline cannot be written from an incomplete run");
    }
    Baseline old = share.toUpdate(file);
    Map<Baseline.Key, List<Baseline.Entry>> earlier =
        old.tests().stream().collect(groupingBy(Baseline.Entry::key));
    Set<Baseline.Entry> kept = new HashSet<>(file.tests());
    CellPairing pairing = new CellPairing(old, share.inOwnCells(run.setup()));
    SearchedTests coverage = new SearchedTests(old, run);
    Map<Baseline.Key, Baseline.Entry> entries = new HashMap<>();
    List<String> refused = new ArrayList<>();
    for (TestResult test : run.tests()) {
      String objection = GateRules.objectionTo(test);
      if (objection != null) {
        refused.add(test.id().fullName() + ": " + objection);
      } else if (test.placement().selected() && test.code() != ResultCode.EXCLUDED) {
        requireEveryLineTried(test, run);
        Baseline.Key key =
            new Baseline.Key(test.id().suite(), test.id().path(), pairing.of(test.id()).own());
        Optional<Baseline.Entry> replaced = replaced(earlier.getOrDefault(key, List.of()));
        replaced.ifPresent(kept::remove);
        // An entry that only gets tighter is still good for all whom it served.
        boolean keepsOwner = replaced.isPresent() && (tightens || share.owner() == null);
        String owner = keepsOwner ? replaced.get().owner() : share.owner();
        List<FailureFacts> known =
            replaced.filter(entry -> tightens).map(Baseline.Entry::failures).orElse(List.of());
        if (entries.put(key, entry(test, key.cell(), owner, known)) != null) {
          throw new JlitException(
              "a baseline cannot tell apart two tests named "
                  + test.id().fullName()
                  + "; rename a suite");
        }
      }
    }
    if (entries.values().stream()
        .map(Baseline.Entry::result)
        .allMatch(Judgement.NOT_EXECUTED::contains)) {
      throw new JlitException(
          "no baseline is written, since no test "
              + (refused.isEmpty() ? "was executed" : "can be recorded; " + refused.get(0)));
    }
    List<Baseline.Toolchain> toolchains = toolchains(old, run.setup(), pairing, entries.keySet());
    List<Baseline.Entry> gone = old.only(entry -> isGone(entry, pairing, coverage)).tests();
    gone.forEach(kept::remove);
    List<Baseline.Entry> sorted = new ArrayList<>(entries.values());
    sorted.addAll(kept);
    sorted.sort(
        Comparator.comparing(Baseline.Entry::suite)
            .thenComparing(Baseline.Entry::path)
            .thenComparing(entry -> entry.key().name())
            .thenComparing(entry -> Objects.toString(entry.owner(), "")));
    Set<String> suites = new HashSet<>();
    sorted.forEach(entry -> suites.add(entry.suite()));
    toolchains.removeIf(toolchain -> !suites.contains(toolchain.suite()));
    return new BaselineUpdate(
        new Baseline(Baseline.FORMAT, coverage.locate(suites, old), toolchains, sorted),
        entries.size(),
        gone.size(),
        refused);
  }

  /** Of one test's entries in one cell, the only one, or else the one that has no owner. */
  private static Optional<Baseline.Entry> replaced(List<Baseline.Entry> entries) {
    return entries.stream().filter(entry -> entries.size() == 1 || entry.owner() == null).findAny();
  }

  /** The run's tools for the cells in which it has recorded something, and the old for the rest. */
  private static List<Baseline.Toolchain> toolchains(
      Baseline old, RunSetup setup, CellPairing pairing, Set<Baseline.Key> recorded) {
    Set<Baseline.Key> cells = new HashSet<>();
    recorded.forEach(key -> cells.add(new Baseline.Key(key.suite(), "", key.cell())));
    Map<String, Baseline.Toolchain> byName = new TreeMap<>();
    old.knownToolchains().forEach(toolchain -> byName.put(toolchain.key().name(), toolchain));
    for (RunSetup.SuiteSetup suite : setup.suites()) {
      for (RunSetup.CellSetup cell : suite.cells()) {
        Map<String, String> own = pairing.of(new TestId(suite.name(), "", cell.name())).own();
        Baseline.Toolchain toolchain =
            new Baseline.Toolchain(
                suite.name(),
                own.isEmpty() ? null : new TreeMap<>(own),
                new TreeMap<>(cell.tools()));
        if (cells.contains(toolchain.key())) {
          byName.put(toolchain.key().name(), toolchain);
        }
      }
    }
    byName.values().removeIf(toolchain -> toolchain.tools().isEmpty());
    return new ArrayList<>(byName.values());
  }

  /** How many entries of the old baseline the run had nothing to say about. */
  public int kept() {
    return baseline.tests().size() - recorded;
  }

  private static void requireEveryLineTried(TestResult test, RunResult run) {
    if (!run.setup().keepGoing()
        && test.id().cell().isEmpty()
        && test.runLines().stream().anyMatch(line -> LineResult.of(line) == LineResult.NOT_RUN)) {
      throw new JlitException(
          "a baseline needs every RUN line's result, but %s stopped early; run with --keep-going"
              .formatted(test.id().fullName()));
    }
  }

  private static boolean isGone(Baseline.Entry entry, CellPairing pairing, SearchedTests coverage) {
    Map<String, CellPairing.Pair> cells = pairing.of(entry.suite());
    if (cells.isEmpty()) {
      return coverage.isGone(entry, "");
    }
    return cells.entrySet().stream()
        .anyMatch(
            cell ->
                cell.getValue().own().equals(entry.key().cell())
                    && coverage.isGone(entry, cell.getKey()));
  }

  private static Baseline.Entry entry(
      TestResult test, Map<String, String> cell, @Nullable String owner, List<FailureFacts> known) {
    List<Baseline.Line> lines = new ArrayList<>();
    for (RunLineResult line : test.runLines()) {
      LineResult result = LineResult.of(line);
      Fingerprint print =
          result == LineResult.FAIL ? test.diagnosis().fingerprints().get(line.line()) : null;
      lines.add(
          new Baseline.Line(result, LineResult.textOf(line), failure(print, known), how(print)));
    }
    Fingerprint whole = test.diagnosis().fingerprints().get(Fingerprint.WHOLE_TEST);
    return new Baseline.Entry(
        test.id().suite(),
        test.id().path(),
        cell.isEmpty() ? null : new TreeMap<>(cell),
        owner,
        // Whether a flaky test needed a retry this time is noise in a diff.
        GateRules.passed(test.code()) ? ResultCode.PASS : test.code(),
        test.passedLines(),
        failure(whole, known),
        how(whole),
        test.passedLines() == test.totalLines() ? null : lines);
  }

  /** Known facts that still hold are kept, so that no further word comes to count as noise. */
  private static @Nullable FailureFacts failure(
      @Nullable Fingerprint print, List<FailureFacts> known) {
    FailureFacts now = print == null ? null : print.failure();
    if (now == null) {
      return null;
    }
    return known.stream()
        .filter(facts -> FailureDifference.of(Fingerprint.WHOLE_TEST, facts, now).isEmpty())
        .findFirst()
        .orElseGet(() -> inShort(now));
  }

  /** A fact with varying words is always listed, since no checksum could leave those out. */
  private static FailureFacts inShort(FailureFacts failure) {
    AtomicInteger listed = new AtomicInteger();
    FailureFacts kept =
        failure.listingOnly(
            fact ->
                fact.varying() != null
                    || (fact.length() <= LONGEST_FACT_LISTED
                        && listed.incrementAndGet() <= FACTS_LISTED));
    return kept.withFacts(
        kept.facts().stream()
            .map(fact -> Objects.requireNonNullElse(fact.varying(), fact))
            .toList());
  }

  /** A result file of 0.2.0 has only these sentences. */
  private static @Nullable List<String> how(@Nullable Fingerprint print) {
    return print == null || print.failure() != null ? null : print.facts();
  }

  /** How many words of its facts are left out because they vary from run to run. */
  int varyingWords() {
    return baseline.tests().stream()
        .flatMap(entry -> entry.failures().stream())
        .flatMap(failure -> failure.facts().stream())
        .mapToInt(VaryingFacts::count)
        .sum();
  }
}
