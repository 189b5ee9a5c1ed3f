package dev.jlit.runner.format.gtest;

import dev.jlit.runner.config.TestCase;
import dev.jlit.runner.process.Capture;
import dev.jlit.runner.process.Launch;
import dev.jlit.runner.process.ProcessScope;
import dev.jlit.runner.process.Programs;
import dev.jlit.runner.process.Pump;
import dev.jlit.runner.result.Diagnosis;
import dev.jlit.runner.result.Fingerprint;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.TestId;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.result.Timing;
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
import java.util.stream.Collectors;

/** Runs one shard of a GoogleTest program, or a whole one. Only a full, clean report is a pass. */
final class ShardRun {
  private record Exit(int status, String output) {
    /** The verdict when no test was reported. With 126 and 127, the program never started. */
    ResultCode failure() {
      return status == 126 || status == Programs.NOT_STARTED
          ? ResultCode.UNRESOLVED
          : ResultCode.FAIL;
    }

    /** A failure of the whole program is known by its status, and the test that it was in. */
    TestResult explain(TestResult failure) {
      List<String> facts = new ArrayList<>(List.of("the program ended with status " + status));
      output
          .lines()
          .filter(line -> line.startsWith("[ RUN ") || line.startsWith("[====="))
          .reduce((earlier, later) -> later)
          .filter(line -> line.startsWith("[ RUN "))
          .ifPresent(facts::add);
      return failingBy(facts, true, failure);
    }
  }

  private final TestCase test;
  private final TestId id;
  private final GoogleTestFormat format;
  private final ProcessScope scope;
  private final Map<String, String> variables = new LinkedHashMap<>();
  private final String programInSuite;
  private final Path program;

  private ShardRun(TestCase test, GoogleTestFormat format, ProcessScope scope) {
    this.test = test;
    this.id = test.id();
    this.scope = scope;
    this.format = format;
    List<String> words = List.of(test.path().split("/", -1));
    int below =
        Files.isRegularFile(test.source())
            ? 0
            : test.path().endsWith(GoogleTestFormat.UNLISTED) ? 1 : 2;
    programInSuite = String.join("/", words.subList(0, Math.max(1, words.size() - below)));
    program = test.suite().sourceRoot().resolve(programInSuite).normalize();
    variables.put("GTEST_SHUFFLE", "0");
    if (below == 2 && words.size() > 2) {
      variables.put("GTEST_TOTAL_SHARDS", words.get(words.size() - 1));
      variables.put("GTEST_SHARD_INDEX", words.get(words.size() - 2));
    }
  }

  /**
   * The result's parts are the tests in the program; if the shard fails, at least one of them does
   * too, or there are none.
   *
   * @param wrapper words to put before the program, such as valgrind's
   */
  static TestResult run(
      TestCase test, GoogleTestFormat format, List<String> wrapper, ProcessScope scope) {
    ShardRun shard = new ShardRun(test, format, scope);
    try {
      return test.path().endsWith(GoogleTestFormat.UNLISTED)
          ? shard.explainUnlisted()
          : shard.run(wrapper);
    } catch (IOException e) {
      return shard.result(
          ResultCode.UNRESOLVED,
          "cannot run " + shard.program + ": " + IoErrors.describeWithFile(e),
          List.of());
    }
  }

  private TestResult run(List<String> wrapper) throws IOException {
    Path report = scope.temporaryFolder().newFile();
    try {
      List<String> argv = new ArrayList<>(wrapper);
      argv.addAll(format.command(program));
      Map<String, String> environment = new HashMap<>(test.config().environment());
      // A sharding scheme around jlit, such as Bazel's, must not thin out a whole program.
      environment.keySet().removeAll(List.of("GTEST_TOTAL_SHARDS", "GTEST_SHARD_INDEX"));
      environment.putAll(variables);
      environment.put("GTEST_OUTPUT", "json:" + report);
      Exit exit = execute(argv, environment);
      return judge(script(argv), exit, JsonResults.read(report));
    } finally {
      Files.deleteIfExists(report);
    }
  }

  private TestResult judge(String script, Exit exit, List<JsonResults.Entry> entries) {
    String everything = script + exit.output() + "\n--\nexit: " + exit.status() + "\n--\n";
    if (entries.isEmpty()) {
      String note = everything + "The program ended without a report of any test.";
      return exit.explain(result(exit.failure(), note, List.of()));
    }
    List<TestResult> parts = new ArrayList<>();
    StringBuilder failures = new StringBuilder();
    for (JsonResults.Entry entry : entries) {
      String note = entry.code().isFailure() ? describe(entry, exit.output()) : "";
      failures.append(note);
      TestId partId =
          new TestId(
              id.suite(), programInSuite + "/" + entry.suite() + "/" + entry.name(), id.cell());
      TestResult part =
          TestResult.of(partId, program.toString(), entry.code(), note, 0)
              .withTiming(new Timing(0, entry.seconds(), 0));
      List<String> facts = entry.failures().lines().filter(line -> !line.isBlank()).toList();
      parts.add(entry.code().isFailure() ? failingBy(facts, false, part) : part);
    }
    if (!failures.isEmpty()) {
      return result(ResultCode.FAIL, script + failures, parts);
    }
    if (exit.status() != 0) {
      // A leak checker or a global teardown fails the program after every test has passed.
      parts.add(exit.explain(result(ResultCode.FAIL, everything, List.of())));
      return result(ResultCode.FAIL, everything, parts);
    }
    return result(ResultCode.PASS, "", parts);
  }

  /** How to rerun a failed test, and what it printed, which includes its failures. */
  private String describe(JsonResults.Entry entry, String output) {
    String name = entry.suite() + "." + entry.name();
    List<String> argv = format.command(program);
    argv.add("--gtest_filter=" + name);
    String opening = "[ RUN      ] " + name + System.lineSeparator();
    int start = output.indexOf(opening);
    int end = start < 0 ? -1 : output.indexOf("[  FAILED  ] " + name, start);
    String printed = end < 0 ? entry.failures() : output.substring(start + opening.length(), end);
    return "Script:\n--\n" + quoted(argv) + "\n--\n" + printed + "\n";
  }

  private TestResult explainUnlisted() throws IOException {
    List<String> argv = format.listCommand(program);
    Exit exit = execute(argv, test.config().environment());
    String note = quoted(argv) + " failed, so the program's tests are unknown\n" + exit.output();
    return exit.explain(result(exit.failure(), note, List.of()));
  }

  private Exit execute(List<String> argv, Map<String, String> environment) throws IOException {
    Launch launch =
        Launch.of(argv, format.workingFolder(), environment, Launch.Streams.MERGED_PIPES);
    Capture output = new Capture();
    try (Pump pump = new Pump(scope)) {
      return new Exit(pump.runAlone(launch, output, output), output.text());
    } catch (IOException e) {
      if (scope.isCancelled()) {
        return new Exit(Programs.KILLED, output.text());
      }
      throw e;
    }
  }

  private String script(List<String> argv) {
    StringBuilder settings = new StringBuilder();
    variables.forEach((name, value) -> settings.append(name + "=" + value + " "));
    return "Script(shard):\n--\n" + settings + quoted(argv) + "\n--\n\n";
  }

  private static TestResult failingBy(List<String> facts, boolean crashed, TestResult failure) {
    Fingerprint raw = new Fingerprint(facts, crashed, null);
    return failure.withDiagnosis(
        Diagnosis.NONE.withFingerprints(Map.of(Fingerprint.WHOLE_TEST, raw)));
  }

  private static String quoted(List<String> argv) {
    return argv.stream().map(ShellQuoting::quote).collect(Collectors.joining(" "));
  }

  private TestResult result(ResultCode code, String note, List<TestResult> parts) {
    return TestResult.of(id, program.toString(), code, note, 0).withParts(parts);
  }
}
