package dev.jlit.runner.run;

import dev.jlit.runner.result.TestId;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.PythonRegex;
import dev.jlit.runner.util.ShellQuoting;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Which of the discovered tests run, in what order, and which are expected to fail. */
public final class Selection implements Cloneable {
  /** The order in which tests start. */
  public enum Order {
    LEXICAL,
    RANDOM,
    /** Those that failed last time, then the slowest. */
    SMART
  }

  /** The note of a test that {@link #declareUnsupported} names. */
  public static final String DECLARED_UNSUPPORTED = "named by --unsupported or LIT_UNSUPPORTED";

  private @Nullable Pattern filter;
  private @Nullable Pattern filterOut;
  private String filterText = "";
  private String filterOutText = "";
  private boolean onlyFailed;
  private @Nullable Predicate<PlannedTest> condition;
  private Order order = Order.SMART;
  private int shard = 1;
  private int shards = 1;
  private Map<String, Double> durations = Map.of();
  private int maxTests = Integer.MAX_VALUE;
  private Set<String> expectedToFail = Set.of();
  private Set<String> expectedToPass = Set.of();
  private Set<String> unsupported = Set.of();
  private Set<String> notUnsupported = Set.of();
  private boolean excludeExpectedFailures;
  private boolean allowEmptyRuns;

  Selection() {}

  Selection copy() throws CloneNotSupportedException {
    return (Selection) clone();
  }

  /** Keeps only the tests that meet a condition, in place of any earlier one. */
  public Selection where(Predicate<PlannedTest> value) {
    condition = value;
    return this;
  }

  /** Runs only tests whose full name holds a match of this Python regex, in either case. */
  public Selection filter(String regex) {
    filter = regex.isEmpty() ? null : compile(regex);
    filterText = regex;
    return this;
  }

  /** Leaves out tests whose full name holds a match of this Python regex, in either case. */
  public Selection filterOut(String regex) {
    filterOut = compile(regex);
    filterOutText = regex;
    return this;
  }

  /** Runs only tests that failed when they last ran. */
  public Selection onlyFailed(boolean value) {
    onlyFailed = value;
    return this;
  }

  public boolean onlyFailed() {
    return onlyFailed;
  }

  public Order order() {
    return order;
  }

  public Selection order(Order value) {
    order = value;
    return this;
  }

  /** Runs one of {@code count} disjoint parts, counted from 1. */
  public Selection shard(int number, int count) {
    if (number < 1 || number > count) {
      throw new JlitException("the shard must be between 1 and " + count + ", not " + number);
    }
    shard = number;
    shards = count;
    return this;
  }

  /**
   * Makes the shards take about equally long. Every shard must be given the same values.
   *
   * @param seconds how long each test takes in all its cells, by {@link TestId#testName}
   */
  public Selection balance(Map<String, Double> seconds) {
    durations = Map.copyOf(seconds);
    return this;
  }

  public Map<String, Double> durations() {
    return durations;
  }

  public int shardNumber() {
    return shard;
  }

  public int shardCount() {
    return shards;
  }

  public int maxTests() {
    return maxTests;
  }

  public Selection maxTests(int count) {
    maxTests = count;
    return this;
  }

  /** Treats tests as XFAIL. A name is a path in the suite, or {@code suite :: path}. */
  public Selection expectToFail(Collection<String> names) {
    expectedToFail = union(expectedToFail, names);
    return this;
  }

  /** Overrules XFAIL lines and {@link #expectToFail} for these tests. */
  public Selection expectToPass(Collection<String> names) {
    expectedToPass = union(expectedToPass, names);
    return this;
  }

  /** Reports tests as UNSUPPORTED, without running them. Names are as for {@link #expectToFail}. */
  public Selection declareUnsupported(Collection<String> names) {
    unsupported = union(unsupported, names);
    return this;
  }

  public boolean declaresUnsupported(TestId id) {
    return names(unsupported, id) && !waivesUnsupported(id);
  }

  /**
   * Overrules UNSUPPORTED lines and {@link #declareUnsupported} for these tests, but not REQUIRES.
   */
  public Selection waiveUnsupported(Collection<String> names) {
    notUnsupported = union(notUnsupported, names);
    return this;
  }

  public boolean waivesUnsupported(TestId id) {
    return names(notUnsupported, id);
  }

  /** Reports tests that are expected to fail as EXCLUDED, without running them. */
  public Selection excludeExpectedFailures(boolean value) {
    excludeExpectedFailures = value;
    return this;
  }

  public boolean excludesExpectedFailures() {
    return excludeExpectedFailures;
  }

  /** Lets a run pass although it executed no test. */
  public Selection allowEmptyRuns(boolean value) {
    allowEmptyRuns = value;
    return this;
  }

  public boolean allowsEmptyRuns() {
    return allowEmptyRuns;
  }

  /** The settings that leave tests out, other than a shard or a condition, as options. */
  public List<String> filters() {
    List<String> filters = new ArrayList<>();
    if (filter != null) {
      filters.add("--filter " + ShellQuoting.quote(filterText));
    }
    if (filterOut != null) {
      filters.add("--filter-out " + ShellQuoting.quote(filterOutText));
    }
    if (onlyFailed) {
      filters.add("--filter-failed");
    }
    if (maxTests != Integer.MAX_VALUE) {
      filters.add("--max-tests " + maxTests);
    }
    if (excludeExpectedFailures) {
      filters.add("--exclude-xfail");
    }
    return filters;
  }

  /** Whether the filters and the condition let the test through. */
  public boolean admits(PlannedTest test) {
    return admits(test, test.id());
  }

  /** The same for a test inside a GoogleTest shard, which answers to both names. */
  public boolean admits(PlannedTest whole, TestId part) {
    return (filter == null || matches(filter, whole.id(), part))
        && (filterOut == null || !matches(filterOut, whole.id(), part))
        && (condition == null || condition.test(whole));
  }

  /** Whether a test's name alone can keep it from running. */
  public boolean picksByName() {
    return filter != null || filterOut != null || excludeExpectedFailures || !unsupported.isEmpty();
  }

  private static boolean matches(Pattern pattern, TestId whole, TestId part) {
    return pattern.matcher(part.fullName()).find()
        || (!whole.path().equals(part.path()) && pattern.matcher(whole.fullName()).find());
  }

  /** Whether the test is expected to fail, given what its file says. */
  public boolean expectsFailure(TestId id, boolean saidByFile) {
    return (saidByFile || names(expectedToFail, id)) && !names(expectedToPass, id);
  }

  private static boolean names(Set<String> names, TestId id) {
    return !names.isEmpty()
        && (names.contains(id.path())
            || names.contains(id.testName())
            || names.contains(id.fullName()));
  }

  private static Pattern compile(String regex) {
    try {
      return PythonRegex.compile("(?i)" + regex);
    } catch (PatternSyntaxException e) {
      throw new JlitException("the filter '" + regex + "' is malformed: " + e.getDescription(), e);
    }
  }

  private static Set<String> union(Set<String> old, Collection<String> more) {
    Set<String> all = new HashSet<>(old);
    all.addAll(more);
    return all;
  }
}
