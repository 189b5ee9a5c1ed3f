package dev.jlit.runner.gate;

import static dev.jlit.runner.gate.JsonFiles.required;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.annotations.SerializedName;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.result.Timing;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * A finished run as {@code -o} stores it, and as the gate and its reports see it.
 *
 * <p>This record and those inside it are the schema in {@code docs/ci.md}. Users keep these files,
 * so fields may be added, but none renamed, removed or given another meaning.
 *
 * @param elapsed the seconds that the run took
 */
public record RunRecord(
    double elapsed, @SerializedName("jlit") Header header, List<TestRecord> tests) {
  private static final String KIND = "jlit result file";
  static final int FORMAT = 1;

  public RunRecord {
    required(header, "jlit");
    required(tests, "tests");
  }

  /**
   * What was run, and how.
   *
   * @param started in milliseconds since 1970
   * @param stopCause why some selected tests have no verdict, or ""
   * @param partial the option that made this less than a full account of the selected tests, or ""
   * @param paths the absolute source paths under which tests were looked for
   * @param warnings what a reader of the results should know
   */
  public record Header(
      int format,
      long started,
      String stopCause,
      String partial,
      boolean keepGoing,
      Map<String, String> params,
      List<String> paths,
      List<SuiteRecord> suites,
      Shard shard,
      List<String> warnings) {
    public Header {
      required(stopCause, "stopCause");
      required(partial, "partial");
      required(params, "params");
      required(paths, "paths");
      required(suites, "suites");
      required(shard, "shard");
      required(warnings, "warnings");
    }

    Header with(long newStart, String newCause, String newPartial, Shard newShard) {
      return new Header(
          FORMAT,
          newStart,
          newCause,
          newPartial,
          keepGoing,
          params,
          paths,
          suites,
          newShard,
          warnings);
    }
  }

  /**
   * A suite and the cells that it ran in: one with no name, if there is no matrix.
   *
   * @param folder its absolute source root
   */
  public record SuiteRecord(String name, String folder, List<CellRecord> cells) {
    public SuiteRecord {
      required(name, "name");
      required(folder, "folder");
      required(cells, "cells");
    }
  }

  /**
   * A cell of the matrix.
   *
   * @param tools the version of each tool, by its name
   */
  public record CellRecord(String name, Map<String, String> params, Map<String, String> tools) {
    public CellRecord {
      required(name, "name");
      required(params, "params");
      required(tools, "tools");
    }
  }

  /**
   * Which part of a run this is, and what tells that run from others.
   *
   * @param size how many entries of {@code tests} belong to this shard
   * @param run the scheduler's name for the whole run, or ""
   * @param names a digest of the names of all the shards' tests
   * @param contents a digest of their files
   * @param deal a digest of which shard got which
   */
  public record Shard(
      int number, int count, int size, String run, String names, String contents, String deal) {
    public Shard {
      if (number < 1 || number > count) {
        throw new IllegalArgumentException("there is no shard " + number + " of " + count);
      }
      required(run, "run");
      required(names, "names");
      required(contents, "contents");
      required(deal, "deal");
    }

    Shard as(int newNumber, int newCount, List<TestRecord> tests) {
      int owned = (int) tests.stream().filter(test -> test.shard() == newNumber).count();
      return new Shard(newNumber, newCount, owned, run, names, contents, deal);
    }
  }

  /** Throws {@code JlitException} if the file is missing, damaged or of a newer format. */
  public static RunRecord read(Path file) {
    JsonObject json = JsonFiles.parse(file, KIND);
    JsonElement version = json.get("jlit") instanceof JsonObject own ? own.get("format") : null;
    JsonFiles.requireVersion(file, KIND, version, FORMAT);
    return JsonFiles.bind(file, KIND, json, RunRecord.class);
  }

  /** Whether every selected test reached a verdict. */
  public boolean isComplete() {
    return header.stopCause().isEmpty();
  }

  public boolean hasFailures() {
    return tests.stream().anyMatch(test -> test.code().isFailure());
  }

  /** How many tests got each verdict that occurs. */
  public Map<ResultCode, Integer> counts() {
    Map<ResultCode, Integer> counts = new EnumMap<>(ResultCode.class);
    tests.forEach(test -> counts.merge(test.code(), 1, Integer::sum));
    return counts;
  }

  /** The same run without the tests that did not fail. It cannot be merged. */
  public RunRecord onlyFailures() {
    return only(test -> test.code().isFailure());
  }

  /** The same, but with every cell of a test that failed in one, so that a matrix has no holes. */
  public RunRecord onlyFailingRows() {
    Set<String> failing = new HashSet<>();
    onlyFailures().tests().forEach(test -> failing.add(test.id().testName()));
    return only(test -> failing.contains(test.id().testName()));
  }

  private RunRecord only(Predicate<TestRecord> wanted) {
    return new RunRecord(
        elapsed,
        header.with(header.started(), header.stopCause(), "--report-failures-only", header.shard()),
        tests.stream().filter(wanted).toList());
  }

  /** Enough of a result for lit's summary and reports, with a note in place of each script. */
  public RunResult asResult(Function<TestRecord, String> note) {
    List<TestResult> results = new ArrayList<>();
    for (TestRecord test : tests) {
      results.add(
          TestResult.of(test.id(), test.absoluteFile(), test.code(), note.apply(test), 0)
              .withTiming(new Timing(test.start(), test.elapsed(), test.worker())));
    }
    return new RunResult(results, header.started(), elapsed, header.stopCause());
  }
}
