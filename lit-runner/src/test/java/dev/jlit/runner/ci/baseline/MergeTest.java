package dev.jlit.runner.ci.baseline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.ci.store.Durations;
import dev.jlit.runner.ci.store.LineResult;
import dev.jlit.runner.ci.store.ResultFile;
import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.result.Cause;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.support.JlitException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MergeTest {
  @TempDir Path folder;
  private int files;

  private Workspace suite() {
    Workspace suite = new Workspace(folder).withToml("matrix = { v = ['1', '2'] }");
    for (int i = 0; i < 7; i++) {
      suite.write("t" + i + ".test", "RUN: echo " + i + " | FileCheck %s -DV=%{v}", "CHECK: [[V]]");
    }
    return suite;
  }

  private Path shard(Workspace suite, int number, int count, Consumer<RunOptions> settings) {
    RunResult run = Runs.record(suite, settings.andThen(o -> o.selection().shard(number, count)));
    return Runs.save(run, folder.resolve("shard" + ++files + ".json"));
  }

  private Path shard(Workspace suite, int number, int count) {
    return shard(suite, number, count, options -> {});
  }

  private static List<List<Object>> outcomes(RunResult run) {
    return run.tests().stream()
        .map(
            t ->
                List.<Object>of(
                    t.id(),
                    t.code(),
                    t.log(),
                    t.runLines().stream().map(LineResult::of).toList(),
                    t.diagnosis().text(),
                    t.diagnosis().causes().stream().map(Cause::key).toList(),
                    t.diagnosis().faults()))
        .toList();
  }

  private static void assertRefused(String cause, Path... files) {
    assertThatThrownBy(() -> Runs.merge(List.of(files)))
        .isInstanceOf(JlitException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void theShardsInAnyOrderGiveTheUnshardedResult() {
    Workspace suite = suite();
    Consumer<RunOptions> filter = options -> options.selection().filterOut("t3|t4.*v=2");
    RunResult merged =
        Runs.merge(Stream.of(3, 1, 4, 2).map(number -> shard(suite, number, 4, filter)).toList());
    assertThat(outcomes(merged)).isEqualTo(outcomes(Runs.record(suite, filter)));
    RunResult again = Runs.merge(List.of(Runs.save(merged, folder.resolve("merged.json"))));
    assertThat(Runs.text(out -> ResultFile.write(again, out)))
        .isEqualTo(Runs.text(out -> ResultFile.write(merged, out)));
  }

  @Test
  void aMissingOrDoubledShardIsRefused() {
    Workspace suite = suite();
    Path first = shard(suite, 1, 3);
    Path second = shard(suite, 2, 3);
    assertRefused("shard 3 of 3 is missing", first, second);
    assertRefused("shards 1, 3 of 3 are missing", second);
    assertRefused("shard 2 of 3 is given twice", first, second, second);
  }

  @Test
  void aShardOfAnotherRunIsRefused() {
    Workspace suite = suite();
    Path first = shard(suite, 1, 2);
    assertRefused("the number of shards", first, shard(suite, 2, 3));
    assertRefused("params", first, shard(suite, 2, 2, o -> o.param("other", "1")));
    assertRefused("which tests", first, shard(suite, 2, 2, o -> o.selection().filter("t[12]")));
    Map<String, Double> times =
        Map.of("s :: t1.test", 9.0, "s :: t2.test", 1.0, "s :: t3.test", 1.0);
    assertRefused("--balance-shards", first, shard(suite, 2, 2, o -> o.selection().balance(times)));
    assertRefused("run ID", first, shard(suite.variable("JLIT_RUN_ID", "later"), 2, 2));
    assertRefused("contents", first, shard(suite.write("t0.test", "RUN: true"), 2, 2));
  }

  @Test
  void aShardThatLacksResultsIsRefused() {
    Workspace suite = suite();
    Path first = shard(suite, 1, 2);
    assertRefused("--max-tests", first, shard(suite, 2, 2, o -> o.selection().maxTests(1)));
    assertRefused("--no-execute", first, shard(suite, 2, 2, o -> o.noExecute(true)));
    RunResult second = ResultFile.read(shard(suite, 2, 2));
    Path file = folder.resolve("second.json");
    assertRefused("--report-failures-only", first, Runs.save(second.onlyFailures(), file));
    RunResult edited =
        new RunResult(second.tests().subList(0, 4), second.startMillis(), 1, "", second.setup());
    assertRefused("holds 4 tests of its shard's 6", first, Runs.save(edited, file));
  }

  @Test
  void aShardThatStoppedEarlyMakesTheMergeIncomplete() {
    Workspace suite = suite();
    Path stopped = shard(suite, 2, 2, options -> options.workers(1).maxFailures(1));
    RunResult merged = Runs.merge(List.of(shard(suite, 1, 2), stopped));
    assertThat(merged.stopCause()).startsWith(stopped + " is incomplete");
    assertThat(merged.counts()).containsKey(ResultCode.SKIPPED);
  }

  @Test
  void balancedShardsPartitionTheTestsAndKeepCellsTogether() {
    Workspace suite = suite();
    Random random = new Random(7);
    for (int round = 0; round < 10; round++) {
      Map<String, Double> times = new HashMap<>();
      random.ints(5, 0, 9).forEach(i -> times.put("s :: t" + i + ".test", random.nextInt(4) * 0.5));
      int count = 2 + random.nextInt(8);
      List<String> dealt = new ArrayList<>();
      for (int number = 1; number <= count; number++) {
        dealt.addAll(testsOfShard(suite, number, count, times));
      }
      assertThat(dealt).hasSize(7).doesNotHaveDuplicates();
    }
  }

  @Test
  void aSlowTestGetsAShardToItself() {
    Workspace suite = suite();
    suite.write(
        "times.json",
        """
        {"tests": [
          {"name": "s :: t4.test [v=1]", "cell": "v=1", "elapsed": 4},
          {"name": "s :: t4.test [v=2]", "cell": "v=2", "elapsed": 4},
          {"name": "s :: t0.test", "code": "PASS", "elapsed": 1},
          {"name": "s :: t1.test", "code": "PASS", "elapsed": 1},
          {"name": "s :: t2.test", "code": "UNSUPPORTED", "elapsed": null}]}
        """);
    assertThat(testsOfShard(suite, 1, 2, Durations.read(suite.path("times.json"))))
        .containsExactly("t4.test");
  }

  private List<String> testsOfShard(
      Workspace suite, int number, int count, Map<String, Double> times) {
    RunOptions options = suite.options();
    options.selection().shard(number, count).balance(times);
    try (Session run = Session.open(folder, options)) {
      return run.selected().stream().map(test -> test.id().path()).distinct().toList();
    }
  }
}
