package dev.jlit.runner.result;

import static dev.jlit.runner.util.Fields.required;

import dev.jlit.runner.util.ShortPaths;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What was run, and how. Describing that may take questions to the tools, so a run that writes no
 * report has only its folder.
 *
 * @param folder the run's absolute working folder
 * @param partial the option that made this less than a full account of the selected tests, or ""
 * @param paths the absolute source paths under which tests were looked for
 * @param warnings what a reader of the results should know
 * @param requiresTests whether the whole run fails if it executes no test
 */
public record RunSetup(
    String folder,
    String partial,
    boolean keepGoing,
    Map<String, String> params,
    List<String> paths,
    List<SuiteSetup> suites,
    Shard shard,
    List<String> warnings,
    boolean requiresTests) {

  public RunSetup {
    required(partial, "partial");
    required(params, "params");
    required(paths, "paths");
    required(suites, "suites");
    required(shard, "shard");
    required(warnings, "warnings");
  }

  public static RunSetup undescribed(String folder) {
    return new RunSetup(
        folder,
        "",
        false,
        Map.of(),
        List.of(),
        List.of(),
        new Shard(1, 1, 0, "", "", "", ""),
        List.of(),
        false);
  }

  public RunSetup with(String newPartial, Shard newShard) {
    return new RunSetup(
        folder, newPartial, keepGoing, params, paths, suites, newShard, warnings, requiresTests);
  }

  public RunSetup withRequiresTests(boolean value) {
    return new RunSetup(folder, partial, keepGoing, params, paths, suites, shard, warnings, value);
  }

  /** An absolute path as reports show it: from the run's folder, if it is inside that. */
  public String shorten(String file) {
    return ShortPaths.from(Path.of(folder), Path.of(file));
  }

  /**
   * A suite and the cells that it ran in: one with no name, if there is no matrix.
   *
   * @param folder its absolute source root
   */
  public record SuiteSetup(String name, String folder, List<CellSetup> cells) {
    public SuiteSetup {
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
  public record CellSetup(String name, Map<String, String> params, Map<String, String> tools) {
    public CellSetup {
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

    /** The same run, seen as another shard that holds some of these tests. */
    public Shard as(int newNumber, int newCount, List<TestResult> tests) {
      int owned =
          (int) tests.stream().filter(test -> test.placement().shard() == newNumber).count();
      return new Shard(newNumber, newCount, owned, run, names, contents, deal);
    }
  }
}
