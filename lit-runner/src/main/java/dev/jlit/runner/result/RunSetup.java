package dev.jlit.runner.result;

import static dev.jlit.runner.util.Fields.required;

import dev.jlit.runner.util.ShortPaths;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What was run, and how. Describing that may take questions to the tools, so a run that writes no
 * report has only its folder.
 *
 * @param folder the run's absolute working folder
 * @param repository the absolute root of the checkout that the run was in
 * @param partial the option that made this less than a full account of the selected tests, or ""
 * @param paths the absolute source paths under which tests were looked for
 * @param warnings what a reader of the results should know
 * @param requiresTests whether the whole run fails if it executes no test
 * @param filters what left tests out
 * @param diffs what the commands did differently from one cell of a matrix to the next
 */
public record RunSetup(
    String folder,
    String repository,
    String partial,
    boolean keepGoing,
    Map<String, String> params,
    List<String> paths,
    List<SuiteSetup> suites,
    Shard shard,
    List<String> warnings,
    boolean requiresTests,
    Filters filters,
    List<ToolchainDiff> diffs) {

  public RunSetup {
    required(partial, "partial");
    required(params, "params");
    required(paths, "paths");
    required(suites, "suites");
    required(shard, "shard");
    required(warnings, "warnings");
    diffs = List.copyOf(diffs);
  }

  public static RunSetup undescribed(String folder) {
    return new RunSetup(
        folder,
        folder,
        "",
        false,
        Map.of(),
        List.of(),
        List.of(),
        new Shard(1, 1, 0, "", "", "", ""),
        List.of(),
        false,
        Filters.NONE,
        List.of());
  }

  public RunSetup with(String newPartial, Shard newShard) {
    return copy(suites, newPartial, newShard, requiresTests, diffs);
  }

  public RunSetup withRequiresTests(boolean value) {
    return copy(suites, partial, shard, value, diffs);
  }

  public RunSetup withDiffs(List<ToolchainDiff> value) {
    return copy(suites, partial, shard, requiresTests, value);
  }

  /** The same, as if each of these params of the run were an axis with one value. */
  public RunSetup withAxes(Set<String> names) {
    List<SuiteSetup> wider = new ArrayList<>();
    for (SuiteSetup suite : suites) {
      List<CellSetup> cells = new ArrayList<>();
      for (CellSetup cell : suite.cells()) {
        Map<String, String> axes = new TreeMap<>(params);
        axes.keySet().retainAll(names);
        axes.putAll(cell.params());
        cells.add(new CellSetup(cell.name(), axes, cell.tools()));
      }
      wider.add(new SuiteSetup(suite.name(), suite.folder(), cells));
    }
    return copy(wider, partial, shard, requiresTests, diffs);
  }

  private RunSetup copy(
      List<SuiteSetup> newSuites,
      String newPartial,
      Shard newShard,
      boolean newRequiresTests,
      List<ToolchainDiff> newDiffs) {
    return new RunSetup(
        folder,
        repository,
        newPartial,
        keepGoing,
        params,
        paths,
        newSuites,
        newShard,
        warnings,
        newRequiresTests,
        filters,
        newDiffs);
  }

  /** An absolute path as reports show it: from the run's folder, if it is inside that. */
  public String shorten(String file) {
    return ShortPaths.from(Path.of(folder), Path.of(file));
  }

  /** Such as {@code clang 19.1.7 and 22.1.8, nvcc 12.4}, over all suites and cells; or "". */
  public String toolVersions() {
    return toolVersions(
        suites.stream().flatMap(suite -> suite.cells().stream()).map(CellSetup::tools).toList());
  }

  /** The same for any sets of tools. */
  public static String toolVersions(List<Map<String, String>> toolchains) {
    Map<String, Set<String>> versions = new TreeMap<>();
    for (Map<String, String> tools : toolchains) {
      tools.forEach(
          (tool, version) -> versions.computeIfAbsent(tool, name -> new TreeSet<>()).add(version));
    }
    StringJoiner text = new StringJoiner(", ");
    versions.forEach((tool, all) -> text.add(tool + " " + String.join(" and ", all)));
    return text.toString();
  }

  /** The version of each tool that a test had, by its name. */
  public Map<String, String> toolsOf(TestId test) {
    return suites.stream()
        .filter(suite -> suite.name().equals(test.suite()))
        .flatMap(suite -> suite.cells().stream())
        .filter(cell -> cell.name().equals(test.cell()))
        .findFirst()
        .map(CellSetup::tools)
        .orElse(Map.of());
  }

  /**
   * The options that kept discovered tests from running, apart from sharding.
   *
   * @param options such as {@code --filter cuda}
   * @param variable an environment variable that changed the selection or the verdicts, or ""
   */
  public record Filters(List<String> options, String variable) {
    public static final Filters NONE = new Filters(List.of(), "");

    public Filters {
      required(options, "options");
      required(variable, "variable");
    }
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
