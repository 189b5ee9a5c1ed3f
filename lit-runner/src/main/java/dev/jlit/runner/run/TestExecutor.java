package dev.jlit.runner.run;

import dev.jlit.runner.config.Config;
import dev.jlit.runner.config.ConfigOptions;
import dev.jlit.runner.config.TestFormat;
import dev.jlit.runner.gtest.GoogleTests;
import dev.jlit.runner.lint.Finding;
import dev.jlit.runner.lint.Linter;
import dev.jlit.runner.process.ProcessScope;
import dev.jlit.runner.result.Ending;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.ScriptResult;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.result.Timing;
import dev.jlit.runner.script.Script;
import dev.jlit.runner.script.ScriptException;
import dev.jlit.runner.util.IoErrors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Takes one test to its verdict. A fault in it never stops the run. Thread-safe. */
final class TestExecutor {
  private final RunOptions options;
  private final ConfigOptions configOptions;
  private final WorkQueue queue;
  private final Deadline.Clock clock;
  private final StaleOutputs staleOutputs;
  private final Linter linter = new Linter();

  TestExecutor(
      RunOptions options,
      ConfigOptions configOptions,
      WorkQueue queue,
      Deadline.Clock clock,
      StaleOutputs staleOutputs) {
    this.options = options;
    this.configOptions = configOptions;
    this.queue = queue;
    this.clock = clock;
    this.staleOutputs = staleOutputs;
  }

  TestResult execute(PlannedTest test, ProcessScope scope) {
    Config config = test.testCase().config();
    if (config.unsupported() != null) {
      return test.verdict(ResultCode.UNSUPPORTED, config.unsupported());
    }
    if (config.format() instanceof TestFormat.Refused refused) {
      return test.fault(0, refused.reason());
    }
    try {
      return config.format() instanceof TestFormat.GoogleTest
          ? executeGoogleTest(test, scope)
          : executeScript(test, scope);
    } catch (ScriptException e) {
      return test.fault(e.line(), String.valueOf(e.getMessage()));
    } catch (IOException e) {
      return test.fault(
          0, "cannot prepare " + test.paths().outputFolder() + ": " + IoErrors.describe(e));
    } catch (InterruptedException e) {
      scope.cancel();
      return test.verdict(ResultCode.SKIPPED, "interrupted");
    } catch (RuntimeException | VirtualMachineError e) {
      scope.cancel();
      return test.fault(0, "jlit failed: " + e);
    }
  }

  private TestResult executeGoogleTest(PlannedTest test, ProcessScope scope) {
    if (configOptions.noExecute()) {
      return test.verdict(ResultCode.PASS, "");
    }
    int timeout = test.testCase().config().timeoutSeconds();
    Deadline deadline = clock.after(timeout, scope::cancel);
    TestResult result;
    try {
      result = GoogleTests.run(test.testCase(), test.id(), Valgrind.command(configOptions), scope);
    } finally {
      deadline.close();
    }
    if (deadline.hasExpired()) {
      String note = "Reached timeout of " + timeout + " seconds\n" + result.note();
      return test.verdict(ResultCode.TIMEOUT, note);
    }
    return scope.isCancelled() ? test.verdict(ResultCode.SKIPPED, "interrupted") : result;
  }

  private TestResult executeScript(PlannedTest test, ProcessScope scope)
      throws ScriptException, IOException, InterruptedException {
    Config config = test.testCase().config();
    byte[] content = Script.load(test.testCase().source());
    Script script = Script.parse(content);
    if (options.strict == null ? config.strict() : options.strict) {
      TestResult refusal = refuseLintErrors(test, content);
      if (refusal != null) {
        return refusal;
      }
    }
    String unsupported = script.whyUnsupported(config.features(), config.limitToFeatures());
    if (unsupported != null) {
      return test.verdict(ResultCode.UNSUPPORTED, unsupported);
    }
    // The failure that XFAIL expects may lie past the line where a partial run stops.
    boolean expectsFailure =
        test.lastLine() == 0
            && options.selection.expectsFailure(
                test.id(), script.isExpectedToFail(config.features()));
    if (expectsFailure && options.selection.excludesExpectedFailures()) {
      return test.verdict(ResultCode.EXCLUDED, "excluding XFAIL tests");
    }
    if (configOptions.noExecute()) {
      return test.verdict(expectsFailure ? ResultCode.XPASS : ResultCode.PASS, "");
    }
    PreparedScript prepared = PreparedScript.of(test, script, options, configOptions);
    staleOutputs.clear(test.paths());
    Integer retries = script.retries() != null ? script.retries() : config.retries();
    return attempt(test, prepared, retries == null ? 1 : retries + 1, expectsFailure, scope);
  }

  /** A test with a dead check fails, even if it is XFAIL or cannot run on this machine. */
  private @Nullable TestResult refuseLintErrors(PlannedTest test, byte[] content) {
    StringJoiner note = new StringJoiner("\n");
    int firstLine = 0;
    try {
      for (Finding finding : linter.lint(content, test.testCase().config(), test.paths())) {
        if (finding.isError()) {
          note.add(finding.format(finding.file()));
          firstLine = firstLine == 0 ? finding.line() : firstLine;
        }
      }
    } catch (ScriptException e) {
      // Running the test reports this, unless it is unsupported.
      return null;
    }
    String source = test.testCase().source().toString();
    return firstLine == 0
        ? null
        : TestResult.of(test.id(), source, ResultCode.FAIL, note.toString(), firstLine);
  }

  private TestResult attempt(
      PlannedTest test,
      PreparedScript script,
      int maxAttempts,
      boolean expectsFailure,
      ProcessScope scope)
      throws InterruptedException {
    int timeout = test.testCase().config().timeoutSeconds();
    List<ScriptResult> attempts = new ArrayList<>();
    ScriptResult last;
    Deadline deadline;
    do {
      deadline = clock.after(timeout, scope::cancel);
      try {
        last = script.run(queue, scope);
      } finally {
        deadline.close();
      }
      attempts.add(last);
    } while (attempts.size() < maxAttempts && isFailure(last.ending()) && !deadline.hasExpired());

    ResultCode code = verdict(last.ending(), attempts.size() > 1, expectsFailure);
    String note = last.problem();
    if (deadline.hasExpired()) {
      code = ResultCode.TIMEOUT;
      note = "Reached timeout of " + timeout + " seconds";
    } else if (code == ResultCode.XPASS) {
      note = "The test is marked XFAIL, but it passed";
    }
    String source = test.testCase().source().toString();
    return new TestResult(
        test.id(), source, code, note, 0, attempts, maxAttempts, Timing.NEVER_RAN, List.of());
  }

  private static boolean isFailure(Ending ending) {
    return ending == Ending.FAILED || ending == Ending.MISSING_TOOL;
  }

  private static ResultCode verdict(Ending ending, boolean retried, boolean expectsFailure) {
    return switch (ending) {
      case PASSED ->
          retried ? ResultCode.FLAKYPASS : expectsFailure ? ResultCode.XPASS : ResultCode.PASS;
      case FAILED -> expectsFailure ? ResultCode.XFAIL : ResultCode.FAIL;
      case MISSING_TOOL -> expectsFailure ? ResultCode.UNRESOLVED : ResultCode.FAIL;
      case UNRESOLVED -> ResultCode.UNRESOLVED;
      case CANCELLED -> ResultCode.SKIPPED;
    };
  }
}
