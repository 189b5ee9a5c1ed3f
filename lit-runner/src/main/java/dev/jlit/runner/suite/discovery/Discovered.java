package dev.jlit.runner.suite.discovery;

import dev.jlit.runner.suite.config.Suite;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.suite.python.PythonConfigs;
import dev.jlit.runner.support.Message;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The suites and tests that discovery found.
 *
 * @param suites the suites that have tests
 * @param parallelismGroups how many tests of a group may run at once; a group that is not listed
 *     has no limit
 * @param unreadParams the params that surely had no effect
 * @param emptyTargets a warning for each path that holds no test
 * @param python if it still has code to run: formats, updaters or atexit handlers
 */
public record Discovered(
    List<Suite> suites,
    List<TestCase> tests,
    Map<String, Integer> parallelismGroups,
    Set<String> unreadParams,
    List<Message> emptyTargets,
    @Nullable PythonConfigs python)
    implements AutoCloseable {
  /** Call once the tests have run. */
  @Override
  public void close() {
    if (python != null) {
      python.close();
    }
  }
}
