package dev.jlit.runner.suite.format.gtest;

import dev.jlit.runner.os.process.Capture;
import dev.jlit.runner.os.process.Launch;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.os.process.Pump;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.TestId;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.run.Selection;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.suite.config.TestContext;
import dev.jlit.runner.util.IoErrors;
import dev.jlit.runner.util.ShellQuoting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Starts a GoogleTest program for those tests of one shard that the run has selected. */
final class ShardRun {
  /** Windows takes no longer variable, and Linux one of four times the length. */
  private static final int LONGEST_FILTER = 32_000;

  private final TestCase test;
  private final ProgramShard shard;
  private final GoogleTestSettings settings;
  private final RunOptions options;
  private final ProcessScope scope;
  private final ShardJudge judge;

  ShardRun(TestCase test, ProgramShard shard, GoogleTestSettings settings, TestContext context) {
    this.test = test;
    this.shard = shard;
    this.settings = settings;
    options = context.options();
    scope = context.scope();
    judge = new ShardJudge(test, shard, settings, options.selection());
  }

  /**
   * The result's parts are the tests in the program; if the shard fails, at least one of them does
   * too, or there are none.
   */
  TestResult execute() {
    Map<String, String> variables = new LinkedHashMap<>();
    boolean shuffled = options.selection().order() == Selection.Order.RANDOM;
    variables.put("GTEST_SHUFFLE", shuffled ? "1" : "0");
    if (leavesOutAnyOfProgram()) {
      // A filter changes how GoogleTest deals, so every shard then names its tests.
      String filter = pickTests();
      if (filter.isEmpty()) {
        return judge.nothingToRun();
      }
      variables.put(NameFilter.VARIABLE, filter);
    } else if (shard.count() > 0) {
      variables.put("GTEST_TOTAL_SHARDS", Integer.toString(shard.count()));
      variables.put("GTEST_SHARD_INDEX", Integer.toString(shard.index()));
    }
    try {
      return run(variables, shuffled);
    } catch (IOException e) {
      return cannotRun(e);
    }
  }

  TestResult explainUnlisted() {
    Map<String, String> environment = test.config().environment();
    List<String> argv = settings.listCommand(shard.program());
    try {
      return judge.unlisted(ShellQuoting.join(argv), start(argv, environment));
    } catch (IOException e) {
      return cannotRun(e);
    }
  }

  private boolean leavesOutAnyOfProgram() {
    return options.selection().picksByName()
        && shard.listed().stream().anyMatch(inner -> whyLeftOut(inner) != null);
  }

  private @Nullable ResultCode whyLeftOut(InnerTest inner) {
    Selection selection = options.selection();
    TestId id = shard.idOf(inner, test.id());
    if (!selection.admits(test, id)
        || (selection.excludesExpectedFailures() && selection.expectsFailure(id, false))) {
      return ResultCode.EXCLUDED;
    }
    return selection.declaresUnsupported(id) ? ResultCode.UNSUPPORTED : null;
  }

  private String pickTests() {
    StringJoiner filter = new StringJoiner(":");
    NameFilter users = NameFilter.in(test.config().environment());
    for (InnerTest inner : shard.tests()) {
      ResultCode leftOut = users.admits(inner) ? whyLeftOut(inner) : ResultCode.EXCLUDED;
      if (leftOut == null) {
        filter.add(inner.dotted());
      }
      judge.ifUnreported(inner, leftOut == null ? ResultCode.UNRESOLVED : leftOut);
    }
    return filter.toString();
  }

  private TestResult run(Map<String, String> variables, boolean shuffled) throws IOException {
    List<String> argv = new ArrayList<>();
    if (options.valgrind() != null) {
      argv.addAll(options.valgrind().command());
    }
    argv.addAll(settings.command(shard.program()));
    String filter = variables.getOrDefault(NameFilter.VARIABLE, "");
    if (filter.length() > LONGEST_FILTER) {
      variables.remove(NameFilter.VARIABLE);
      Path flags = Files.writeString(scope.temporaryFolder().newPath(), "--gtest_filter=" + filter);
      argv.add("--gtest_flagfile=" + flags);
    }
    Path file = Path.of(scope.temporaryFolder().newPath() + ".json");
    Map<String, String> environment = new HashMap<>(test.config().environment());
    // A sharding scheme around jlit, such as Bazel's, must not thin out a whole program.
    environment.keySet().removeAll(List.of("GTEST_TOTAL_SHARDS", "GTEST_SHARD_INDEX"));
    environment.putAll(variables);
    environment.put("GTEST_OUTPUT", "json:" + file);
    try {
      ShardJudge.Exit exit = start(argv, environment);
      JsonResults report = JsonResults.read(file);
      if (shuffled && !report.seed().isEmpty()) {
        variables.put("GTEST_RANDOM_SEED", report.seed());
      }
      return judge.judge(script(file, variables, argv), exit, report, file);
    } finally {
      Files.deleteIfExists(file);
    }
  }

  private ShardJudge.Exit start(List<String> argv, Map<String, String> environment)
      throws IOException {
    Launch launch =
        Launch.of(argv, settings.workingFolder(), environment, Launch.Streams.MERGED_PIPES);
    Capture output = new Capture();
    try (Pump pump = new Pump(scope)) {
      return new ShardJudge.Exit(pump.runAlone(launch, output, output), output.text());
    } catch (IOException e) {
      if (scope.isCancelled()) {
        return new ShardJudge.Exit(Programs.KILLED, output.text());
      }
      throw e;
    }
  }

  private TestResult cannotRun(IOException e) {
    String note = "cannot run " + shard.program() + ": " + IoErrors.describeWithFile(e);
    return judge.whole(ResultCode.UNRESOLVED, note);
  }

  private static String script(Path report, Map<String, String> variables, List<String> argv) {
    StringBuilder script = new StringBuilder("Script(shard):\n--\nGTEST_OUTPUT=");
    script.append(ShellQuoting.quote("json:" + report)).append(' ');
    for (Map.Entry<String, String> variable : variables.entrySet()) {
      script.append(variable.getKey() + "=" + ShellQuoting.quote(variable.getValue()) + " ");
    }
    return script + ShellQuoting.join(argv) + "\n--\n\n";
  }
}
