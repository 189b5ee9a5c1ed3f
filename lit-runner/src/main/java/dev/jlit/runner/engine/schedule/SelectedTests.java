package dev.jlit.runner.engine.schedule;

import dev.jlit.runner.result.TestId;
import dev.jlit.runner.run.Selection;
import dev.jlit.runner.suite.config.TestCase;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The result of applying a {@link Selection} to the discovered tests.
 *
 * @param matching those that the filters let through, in all shards
 * @param selected this shard's part of them, in starting order
 * @param shards the shard, counted from 1, of each matching test
 */
record SelectedTests(
    List<TestCase> matching, List<TestCase> selected, Map<TestCase, Integer> shards) {
  static SelectedTests of(List<TestCase> tests, Selection selection) {
    TestTimes times = new TestTimes(tests);
    List<TestCase> matching = new ArrayList<>();
    for (TestCase test : tests) {
      if (isAdmitted(test, selection) && (!selection.onlyFailed() || times.previous(test) < 0)) {
        matching.add(test);
      }
    }
    int count = selection.shardCount();
    int[] dealt = count > 1 ? ShardAssigner.deal(matching, count, selection.durations()) : null;
    Map<TestCase, Integer> shards = new HashMap<>();
    List<TestCase> mine = new ArrayList<>();
    for (int i = 0; i < matching.size(); i++) {
      int shard = dealt == null ? 1 : dealt[i];
      shards.put(matching.get(i), shard);
      if (shard == selection.shardNumber()) {
        mine.add(matching.get(i));
      }
    }
    if (selection.order() == Selection.Order.RANDOM) {
      Collections.shuffle(mine);
    } else if (selection.order() == Selection.Order.SMART && !times.isEmpty()) {
      mine.sort(times::compare);
    }
    return new SelectedTests(
        List.copyOf(matching),
        List.copyOf(mine.subList(0, Math.min(selection.maxTests(), mine.size()))),
        shards);
  }

  private static boolean isAdmitted(TestCase test, Selection selection) {
    List<TestId> parts = selection.picksByName() ? test.config().format().partsOf(test) : List.of();
    for (TestId part : parts) {
      if (selection.admits(test, part)) {
        return true;
      }
    }
    return parts.isEmpty() && selection.admits(test);
  }
}
