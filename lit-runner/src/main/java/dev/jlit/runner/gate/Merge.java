package dev.jlit.runner.gate;

import static java.util.stream.Collectors.joining;

import dev.jlit.runner.support.JlitException;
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

  private record Part(Path file, RunRecord run) {
    RunRecord.Shard shard() {
      return run.header().shard();
    }
  }

  private Merge() {}

  /**
   * Throws {@link JlitException} unless the files are each shard of one run, once. If a shard was
   * stopped early, the result is incomplete.
   */
  public static RunRecord of(List<Path> files) {
    List<Part> parts = new ArrayList<>();
    for (Path file : files) {
      Part part = new Part(file, RunRecord.read(file));
      requireWhole(part);
      parts.add(part);
      requireSameRun(parts.get(0), part);
    }
    parts.sort(Comparator.comparing(part -> part.shard().number()));
    requireEachOnce(parts);
    return join(parts);
  }

  private static void requireWhole(Part part) {
    String partial = part.run().header().partial();
    if (!partial.isEmpty()) {
      throw new JlitException(
          part.file() + " was written with " + partial + ", so it lacks some results");
    }
    RunRecord.Shard shard = part.shard();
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
    RunRecord.Header header = part.run().header();
    Set<String> tools = new TreeSet<>();
    for (RunRecord.SuiteRecord suite : header.suites()) {
      for (RunRecord.CellRecord cell : suite.cells()) {
        String where = cell.name().isEmpty() ? "" : " for " + cell.name();
        cell.tools().forEach((tool, version) -> tools.add(tool + " " + version + where));
      }
    }
    Map<String, Object> identity = new LinkedHashMap<>();
    identity.put("the number of shards", part.shard().count());
    identity.put("params", header.params());
    identity.put("which tests they select", part.shard().names());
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

  private static RunRecord join(List<Part> parts) {
    long started = parts.stream().mapToLong(part -> part.run().header().started()).min().orElse(0);
    List<TestRecord> tests = new ArrayList<>();
    StringJoiner stopCause = new StringJoiner("; ");
    double elapsed = 0;
    int workers = 0;
    for (Part part : parts) {
      RunRecord run = part.run();
      int number = part.shard().number();
      double delay = (run.header().started() - started) / 1000.0;
      for (TestRecord test : run.tests()) {
        // Every shard lists the tests that a filter left out; the first speaks for all.
        if (Math.max(test.shard(), 1) == number) {
          tests.add(test.merged(delay, workers));
        }
      }
      workers += run.tests().stream().mapToInt(TestRecord::worker).max().orElse(0);
      elapsed = Math.max(elapsed, delay + run.elapsed());
      if (!run.isComplete()) {
        stopCause.add(part.file() + " is incomplete: " + run.header().stopCause());
      }
    }
    RunRecord.Header first = parts.get(0).run().header();
    tests.sort(order(first));
    RunRecord.Shard whole = first.shard().as(1, 1, tests);
    return new RunRecord(elapsed, first.with(started, stopCause.toString(), "", whole), tests);
  }

  /** That of a run without shards: by name, and a test's cells as the matrix has them. */
  private static Comparator<TestRecord> order(RunRecord.Header header) {
    Map<List<String>, Integer> rank = new HashMap<>();
    for (RunRecord.SuiteRecord suite : header.suites()) {
      suite
          .cells()
          .forEach(cell -> rank.putIfAbsent(List.of(suite.name(), cell.name()), rank.size()));
    }
    return Comparator.comparing(TestRecord::suite)
        .thenComparing(TestRecord::path)
        .thenComparing(test -> rank.getOrDefault(List.of(test.suite(), test.cell()), 0));
  }
}
