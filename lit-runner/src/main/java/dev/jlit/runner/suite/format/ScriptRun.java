package dev.jlit.runner.suite.format;

import dev.jlit.runner.os.process.Cancellation;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.suite.config.Config;
import dev.jlit.runner.suite.config.Refusal;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.suite.config.TestContext;
import dev.jlit.runner.suite.lint.LintFinding;
import dev.jlit.runner.suite.lint.Linter;
import dev.jlit.runner.suite.lint.Rule;
import dev.jlit.runner.suite.script.ParsedTest;
import dev.jlit.runner.suite.script.Script;
import dev.jlit.runner.suite.script.ScriptException;
import java.io.IOException;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Takes one test with RUN lines to its verdict. */
final class ScriptRun {
  private final TestCase test;
  private final TestContext context;
  private final RunOptions options;
  private final Linter linter;

  ScriptRun(TestCase test, TestContext context, Linter linter) {
    this.linter = linter;
    this.test = test;
    this.context = context;
    this.options = context.options();
  }

  TestResult execute() throws ScriptException, IOException, InterruptedException {
    Config config = test.config();
    ParsedTest parsed = ParsedTest.read(test);
    Script script = parsed.validScript();
    TestResult refusal;
    // A tool that is asked for the GPUs may hang, and must not delay the end of a stopped run.
    Cancellation.Interruptible interruptible = context.scope().cancellation().interruptThisThread();
    try {
      refusal = refuse(parsed);
    } catch (ScriptException e) {
      refusal = test.fault(e.line(), String.valueOf(e.getMessage()));
    } finally {
      interruptible.close();
    }
    if (context.scope().isCancelled()) {
      throw new InterruptedException();
    }
    if (refusal != null) {
      return refusal;
    }
    // The failure that XFAIL expects may lie past the line where a partial run stops.
    boolean expectsFailure =
        test.lastLine() == 0
            && options.selection().expectsFailure(test.id(), parsed.isExpectedToFail());
    if (expectsFailure && options.selection().excludesExpectedFailures()) {
      return test.verdict(ResultCode.EXCLUDED, "excluding XFAIL tests");
    }
    if (options.noExecute()) {
      return test.verdict(
          expectsFailure ? ResultCode.XPASS : ResultCode.PASS, TestCase.NOT_EXECUTED);
    }
    PreparedScript prepared = PreparedScript.of(test, parsed, options);
    context.clearOutputs();
    if (!parsed.deviceDemand().isNone()) {
      context.offerDevices(parsed.suitableDevices());
    }
    Integer retries = script.retries() != null ? script.retries() : config.retries();
    return prepared.attempt(test, context, retries == null ? 1 : retries + 1, expectsFailure);
  }

  /** The verdict of a test that must not or cannot run, or else null. */
  private @Nullable TestResult refuse(ParsedTest parsed) throws ScriptException {
    if (Objects.requireNonNullElse(options.strict(), test.config().strict())) {
      TestResult refusal = refuseLintErrors(parsed);
      if (refusal != null) {
        return refusal;
      }
    }
    if (options.selection().waivesUnsupported(test.id())) {
      parsed.waiveExclusions();
    }
    Refusal unsupported = parsed.whyUnsupported();
    return unsupported == null ? null : test.verdict(unsupported);
  }

  /** A test with a dead check fails, even if it is XFAIL or cannot run on this machine. */
  private @Nullable TestResult refuseLintErrors(ParsedTest parsed) {
    StringJoiner note = new StringJoiner("\n");
    int firstLine = 0;
    for (LintFinding finding : linter.lint(parsed)) {
      // Running the test reports a malformed script, unless the test is unsupported.
      if (finding.isError() && finding.rule() != Rule.MALFORMED_SCRIPT) {
        note.add(finding.format(finding.file()));
        firstLine = firstLine == 0 ? finding.line() : firstLine;
      }
    }
    String source = test.source().toString();
    return firstLine == 0
        ? null
        : TestResult.of(test.id(), source, ResultCode.FAIL, note.toString(), firstLine);
  }
}
