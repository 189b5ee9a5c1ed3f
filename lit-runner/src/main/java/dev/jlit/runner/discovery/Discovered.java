package dev.jlit.runner.discovery;

import dev.jlit.runner.config.Suite;
import dev.jlit.runner.config.TestCase;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What discovery found.
 *
 * @param suites the suites that have tests
 * @param parallelismGroups how many tests of a group may run at once; a group that is not listed
 *     has no limit
 * @param unreadParams the params that surely had no effect
 */
public record Discovered(
    List<Suite> suites,
    List<TestCase> tests,
    Map<String, Integer> parallelismGroups,
    Set<String> unreadParams) {}
