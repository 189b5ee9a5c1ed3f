package dev.jlit.runner.run;

import dev.jlit.runner.result.TestId;
import java.nio.file.Path;

/** One discovered test, in one cell of the matrix. */
public interface PlannedTest {
  TestId id();

  /** The test's file. For a GoogleTest shard, the path goes on below the program. */
  Path source();
}
