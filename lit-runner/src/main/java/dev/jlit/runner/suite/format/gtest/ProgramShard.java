package dev.jlit.runner.suite.format.gtest;

import dev.jlit.runner.result.TestId;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A slice of a program's tests, which is one test to the scheduler.
 *
 * @param listed all the program's tests, in its order
 * @param count how many slices there are; 0 if the program runs whole
 */
record ProgramShard(Path program, List<InnerTest> listed, int index, int count) {
  /** What follows the name of a program that would not list its tests. */
  static final String UNLISTED = "/failed_to_discover_tests_from_gtest";

  private static final int MOST_TESTS = 512;

  static List<ProgramShard> cut(Path program, List<InnerTest> tests, boolean sharded) {
    int count = sharded ? countFor(tests.size(), Runtime.getRuntime().availableProcessors()) : 0;
    List<ProgramShard> shards = new ArrayList<>();
    for (int index = 0; !tests.isEmpty() && index < Math.max(count, 1); index++) {
      shards.add(new ProgramShard(program, tests, index, count));
    }
    return shards;
  }

  /** As many as lit makes, so that they have the same names. */
  static int countFor(int tests, int cores) {
    int size = MOST_TESTS;
    while (size > 1 && tests <= size * (cores - 1)) {
      size /= 2;
    }
    return (tests + size - 1) / size;
  }

  /** What follows the program's name in the shard's. */
  String suffix() {
    return count == 0 ? "" : "/" + index + "/" + count;
  }

  /** The program's path in the suite. */
  String programIn(TestId shard) {
    return shard.path().substring(0, shard.path().length() - suffix().length());
  }

  /** GoogleTest deals its tests out in turn. */
  List<InnerTest> tests() {
    List<InnerTest> own = new ArrayList<>();
    for (int i = index; i < listed.size(); i += Math.max(count, 1)) {
      own.add(listed.get(i));
    }
    return own;
  }

  TestId idOf(InnerTest test, TestId shard) {
    String path = programIn(shard) + "/" + test.suite() + "/" + test.name();
    return new TestId(shard.suite(), path, shard.cell());
  }
}
