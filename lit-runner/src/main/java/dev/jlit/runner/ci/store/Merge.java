package dev.jlit.runner.ci.store;

import static java.util.stream.Collectors.joining;

import dev.jlit.runner.result.Placement;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.RunSetup;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.result.Timing;
import dev.jlit.runner.result.ToolchainDiff;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.TextStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Joins the result files of a run's shards into the results of the whole run. */
public final class Merge {
  private static final int MISSING_SHOWN = 20;

  private record Part(Path file, RunResult run) {
    RunSetup.Shard shard() {
      return run.setup().shard();
    }
  }

  private Merge() {}

  /**
   * Throws {@link JlitException} unless the files are each shard of one run, once. If a shard was
   * stopped early, the result is incomplete.
   *
   * @param repository the root of this checkout, which takes the place of each shard's
   */
  public static RunResult of(List<Path> files, Path repository) {
    List<Part> parts = new ArrayList<>();
    TextStore logs = ResultFile.newLogStore();
    for (Path file : files) {
      Part part = new Part(file, ResultFile.read(file, repository, logs));
      requireWhole(part);
      parts.add(part);
      requireSameRun(parts.get(0), part);
    }
    parts.sort(Comparator.comparing(part -> part.shard().number()));
    requireEachOnce(parts);
    return join(parts);
  }

  private static void requireWhole(Part part) {
    String partial = part.run().setup().partial();
    if (!partial.isEmpty()) {
      throw new JlitException(
          part.file() + " was written with " + partial + ", so it lacks some results");
    }
    RunSetup.Shard shard = part.shard();
    int found = shard.as(shard.number(), shard.count(), part.run().tests()).size();
    if (found != shard.size()) {
      throw new JlitException(
          "%s is damaged: it holds %d tests of its shard's %d"
              .formatted(part.file(), found, shard.size()));
    }
  }

  private static void requireSameRun(Part first, Part other) {
    Map<String, Object> expected = identity(first);
    identity(other)
        .forEach(
            (aspect, value) -> {
              if (!value.equals(expected.get(aspect))) {
                throw new JlitException(
                    "%s is from another run than %s: they differ in %s (%s and %s)"
                        .formatted(
                            other.file(), first.file(), aspect, value, expected.get(aspect)));
              }
            });
  }

  /** What all the shards of a run have in common, in the order that best names a difference. */
  private static Map<String, Object> identity(Part part) {
    RunSetup header = part.run().setup();
    Set<String> tools = new TreeSet<>();
    for (RunSetup.SuiteSetup suite : header.suites()) {
      for (RunSetup.CellSetup cell : suite.cells()) {
        String where = cell.name().isEmpty() ? "" : " for " + cell.name();
        cell.tools().forEach((tool, version) -> tools.add(tool + " " + version + where));
      }
    }
    Map<String, Object> identity = new LinkedHashMap<>();
    identity.put("the number of shards", part.shard().count());
    identity.put("params", header.params());
    identity.put("which tests they select", part.shard().names());
    identity.put(
        "the variable that changes their selection or verdicts",
        "'" + header.filters().variable() + "'");
    identity.put("the tests' contents", part.shard().contents());
    identity.put("how the tests were dealt, as by --balance-shards", part.shard().deal());
    identity.put("tool versions", tools);
    identity.put("--keep-going", header.keepGoing());
    identity.put("their run ID, which JLIT_RUN_ID overrides", "'" + part.shard().run() + "'");
    return identity;
  }

  private static void requireEachOnce(List<Part> sorted) {
    int count = sorted.get(0).shard().count();
    Map<Integer, Path> seen = new HashMap<>();
    for (Part part : sorted) {
      Path earlier = seen.put(part.shard().number(), part.file());
      if (earlier != null) {
        throw new JlitException(
            "shard %d of %d is given twice: %s and %s"
                .formatted(part.shard().number(), count, earlier, part.file()));
      }
    }
    int missing = count - seen.size();
    if (missing > 0) {
      String numbers =
          IntStream.rangeClosed(1, count)
              .filter(number -> !seen.containsKey(number))
              .limit(MISSING_SHOWN)
              .mapToObj(Integer::toString)
              .collect(joining(", ", "", missing > MISSING_SHOWN ? ", ..." : ""));
      throw new JlitException(
          (missing == 1 ? "shard %s of %d is missing" : "shards %s of %d are missing")
              .formatted(numbers, count));
    }
  }

  private static RunResult join(List<Part> parts) {
    long started = parts.stream().mapToLong(part -> part.run().startMillis()).min().orElse(0);
    List<TestResult> tests = new ArrayList<>();
    StringJoiner stopCause = new StringJoiner("; ");
    double elapsed = 0;
    int workers = 0;
    for (Part part : parts) {
      RunResult run = part.run();
      int number = part.shard().number();
      double delay = (run.startMillis() - started) / 1000.0;
      for (TestResult test : run.tests()) {
        // Every shard lists the tests that a filter left out; the first speaks for all.
        if (Math.max(test.placement().shard(), 1) == number) {
          tests.add(merged(test, delay, workers));
        }
      }
      workers += run.tests().stream().mapToInt(test -> test.timing().worker()).max().orElse(0);
      elapsed = Math.max(elapsed, delay + run.seconds());
      if (!run.isComplete()) {
        stopCause.add(part.file() + " is incomplete: " + run.stopCause());
      }
    }
    RunSetup first = parts.get(0).run().setup();
    tests.sort(order(first));
    RunSetup.Shard whole = first.shard().as(1, 1, tests);
    List<ToolchainDiff> diffs =
        ToolchainDiff.sum(
            parts.stream().flatMap(part -> part.run().setup().diffs().stream()).toList());
    return new RunResult(
        tests, started, elapsed, stopCause.toString(), first.with("", whole).withDiffs(diffs));
  }

  /** The test as part of a merged run, whose workers and clock span all the shards. */
  private static TestResult merged(TestResult test, double delay, int earlierWorkers) {
    Timing own = test.timing();
    Placement placement = test.placement();
    return test.withTiming(
            own.worker() == 0
                ? own
                : new Timing(
                    own.start() + delay, own.seconds(), own.worker() + earlierWorkers, own.gpus()))
        .withPlacement(
            new Placement(
                Math.min(placement.shard(), 1),
                placement.selected(),
                placement.program(),
                placement.rerun()));
  }

  /** That of a run without shards: by name, and a test's cells as the matrix has them. */
  private static Comparator<TestResult> order(RunSetup header) {
    Map<List<String>, Integer> rank = new HashMap<>();
    for (RunSetup.SuiteSetup suite : header.suites()) {
      suite
          .cells()
          .forEach(cell -> rank.putIfAbsent(List.of(suite.name(), cell.name()), rank.size()));
    }
    return Comparator.comparing((TestResult test) -> test.id().suite())
        .thenComparing((TestResult test) -> test.id().path())
        .thenComparing(test -> rank.getOrDefault(List.of(test.id().suite(), test.id().cell()), 0));
  }
}
