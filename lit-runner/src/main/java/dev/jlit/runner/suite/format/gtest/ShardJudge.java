package dev.jlit.runner.suite.format.gtest;

import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.result.Fact;
import dev.jlit.runner.result.FailureAnalysis;
import dev.jlit.runner.result.FailureFacts;
import dev.jlit.runner.result.Fingerprint;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.TestId;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.result.Timing;
import dev.jlit.runner.run.Selection;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.util.ShellQuoting;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives the verdicts of one shard and of the tests in it. Only a full, clean report is a pass. */
final class ShardJudge {
  /** How a program ended, and all that it printed. */
  record Exit(int status, String output) {
    /** With 126 and 127, the program never started. */
    boolean started() {
      return status != 126 && status != Programs.NOT_STARTED;
    }
  }

  private static final String UNEXPECTED_PASS = "The test is marked XFAIL, but it passed\n";

  private final TestCase test;
  private final ProgramShard shard;
  private final GoogleTestSettings settings;
  private final Selection selection;
  private final String source;
  private final boolean expectedToFail;
  private final Map<String, TestResult> unreported = new LinkedHashMap<>();

  ShardJudge(TestCase test, ProgramShard shard, GoogleTestSettings settings, Selection selection) {
    this.test = test;
    this.shard = shard;
    this.settings = settings;
    this.selection = selection;
    source = shard.program().toString();
    expectedToFail = selection.expectsFailure(test.id(), false);
  }

  /** Sets the verdict that a test gets unless the report has it. */
  void ifUnreported(InnerTest inner, ResultCode code) {
    String note =
        switch (code) {
          case EXCLUDED -> "not selected";
          case UNSUPPORTED -> Selection.DECLARED_UNSUPPORTED;
          default -> "The program was asked for " + inner.dotted() + ", but did not report it\n";
        };
    unreported.put(
        inner.dotted(), TestResult.of(shard.idOf(inner, test.id()), source, code, note, 0));
  }

  TestResult nothingToRun() {
    List<TestResult> parts = List.copyOf(unreported.values());
    return whole(parts.get(0).code(), parts.get(0).note()).withParts(parts);
  }

  TestResult unlisted(String command, Exit exit) {
    String note = command + " failed, so the program's tests are unknown\n" + exit.output();
    return endedBadly(exit, exit.started() ? ResultCode.FAIL : ResultCode.UNRESOLVED, note);
  }

  TestResult judge(String script, Exit exit, JsonResults report, Path file) {
    if (report.damage().isPresent()) {
      String problem = "The program's report " + file + " is damaged: " + report.damage().get();
      return endedBadly(exit, ResultCode.UNRESOLVED, transcript(script, exit) + problem);
    }
    ResultCode failure = expectedToFail ? ResultCode.XFAIL : ResultCode.FAIL;
    if (report.entries().isEmpty()) {
      boolean filtered =
          unreported.isEmpty() && !NameFilter.in(test.config().environment()).text().isEmpty();
      if (filtered && report.isWhole() && exit.status() == 0) {
        return whole(ResultCode.EXCLUDED, NameFilter.VARIABLE + " leaves no test for this shard");
      }
      String note = transcript(script, exit) + "The program ended without a report of any test.";
      ResultCode silent = expectedToFail && exit.status() == 0 ? ResultCode.UNRESOLVED : failure;
      return endedBadly(exit, exit.started() ? silent : ResultCode.UNRESOLVED, note);
    }
    List<TestResult> parts = new ArrayList<>();
    for (JsonResults.Entry entry : report.entries()) {
      parts.add(judge(entry, exit));
      unreported.remove(entry.test().dotted());
    }
    parts.addAll(unreported.values());
    StringBuilder failures = new StringBuilder();
    boolean failedAsExpected = false;
    for (TestResult part : parts) {
      failures.append(part.code().isFailure() ? part.note() : "");
      failedAsExpected |= part.code() == ResultCode.XFAIL;
    }
    if (!failures.isEmpty()) {
      return whole(ResultCode.FAIL, script + failures).withParts(parts);
    }
    // A leak checker or a global teardown can fail the program after its last test.
    if (exit.status() != 0 && !(failedAsExpected && exit.status() == 1)) {
      parts.add(endedBadly(exit, failure, transcript(script, exit)));
      return whole(failure, transcript(script, exit)).withParts(parts);
    }
    if (expectedToFail && !failedAsExpected) {
      parts.add(whole(ResultCode.XPASS, UNEXPECTED_PASS));
      return whole(ResultCode.XPASS, UNEXPECTED_PASS).withParts(parts);
    }
    return whole(failedAsExpected ? ResultCode.XFAIL : ResultCode.PASS, "").withParts(parts);
  }

  TestResult whole(ResultCode code, String note) {
    return TestResult.of(test.id(), source, code, note, 0);
  }

  private TestResult judge(JsonResults.Entry entry, Exit exit) {
    TestId id = shard.idOf(entry.test(), test.id());
    ResultCode code = entry.code();
    Timing timing = new Timing(0, entry.seconds(), 0);
    if (code == ResultCode.PASS && selection.expectsFailure(id, false)) {
      return TestResult.of(id, source, ResultCode.XPASS, UNEXPECTED_PASS, 0).withTiming(timing);
    }
    if (!code.isFailure()) {
      return TestResult.of(id, source, code, "", 0).withTiming(timing);
    }
    if (code == ResultCode.FAIL && selection.expectsFailure(id, expectedToFail)) {
      code = ResultCode.XFAIL;
    }
    List<String> facts = entry.failures().lines().filter(line -> !line.isBlank()).toList();
    return failingBy(
        facts, null, TestResult.of(id, source, code, describe(entry, exit), 0).withTiming(timing));
  }

  /** How to rerun a failed test, and what it printed, which includes its failures. */
  private String describe(JsonResults.Entry entry, Exit exit) {
    String name = entry.test().dotted();
    List<String> argv = settings.command(shard.program());
    argv.add("--gtest_filter=" + name);
    String output = exit.output();
    String opening = "[ RUN      ] " + name + System.lineSeparator();
    int start = output.indexOf(opening);
    int end = start < 0 ? -1 : output.indexOf("[  FAILED  ] " + name, start);
    String printed = end < 0 ? "" : output.substring(start + opening.length(), end);
    String firstFailure = entry.failures().lines().findFirst().orElse("");
    String unprinted = printed.contains(firstFailure) ? "" : entry.failures();
    String doubt =
        entry.code() == ResultCode.UNRESOLVED ? "The report gives it no known result" : "";
    return "Script:\n--\n"
        + ShellQuoting.join(argv)
        + "\n--\n"
        + printed
        + unprinted
        + doubt
        + "\n";
  }

  private static String transcript(String script, Exit exit) {
    return script + exit.output() + "\n--\nexit: " + exit.status() + "\n--\n";
  }

  /** A failure of the whole program is known by its status, and the test that it was in. */
  private TestResult endedBadly(Exit exit, ResultCode code, String note) {
    List<String> facts = new ArrayList<>();
    exit.output()
        .lines()
        .filter(line -> line.startsWith("[ RUN ") || line.startsWith("[====="))
        .reduce((earlier, later) -> later)
        .filter(line -> line.startsWith("[ RUN "))
        .ifPresent(facts::add);
    return failingBy(facts, exit.status(), whole(code, note));
  }

  /** The status is given if the whole program failed. The lines are masked later. */
  private static TestResult failingBy(
      List<String> lines, @Nullable Integer status, TestResult failure) {
    List<Fact> facts = new ArrayList<>();
    if (status != null) {
      facts.add(Fact.of(Fact.Kind.STATUS, status.toString()));
    }
    lines.forEach(line -> facts.add(Fact.of(Fact.Kind.OUTPUT, line)));
    Fingerprint raw = new Fingerprint(List.of(), status != null, null, new FailureFacts(facts));
    return failure.withDiagnosis(
        FailureAnalysis.NONE.withFingerprints(Map.of(Fingerprint.WHOLE_TEST, raw)));
  }
}
