package dev.jlit.runner.suite.python;

import dev.jlit.runner.os.gpu.Inventory;
import dev.jlit.runner.os.process.Deadline;
import dev.jlit.runner.os.process.DeviceDemand;
import dev.jlit.runner.result.Ending;
import dev.jlit.runner.result.Extras;
import dev.jlit.runner.result.LineEvents;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.ScriptResult;
import dev.jlit.runner.result.TestId;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.run.Selection;
import dev.jlit.runner.shell.Shell;
import dev.jlit.runner.shell.common.ShellLine;
import dev.jlit.runner.shell.common.ShellOptions;
import dev.jlit.runner.suite.config.Refusal;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.suite.config.TestContext;
import dev.jlit.runner.suite.format.PreparedScript;
import dev.jlit.runner.suite.script.ScriptException;
import dev.jlit.runner.util.Truth;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes one test to its verdict through a Python format's {@code execute}. */
final class FormatRun implements ScriptServices.ScriptHost {
  private final TestCase test;
  private final TestContext context;
  private final RunOptions options;
  private Deadline deadline;
  private @Nullable String timeout;

  /** The verdict of a test whose script cannot have its GPUs, whatever Python makes of that. */
  private @Nullable TestResult withoutDevices;

  /** The last script that ran, as jlit would have judged it. */
  private @Nullable TestResult trace;

  /** Whether Python asked for that judgement, and not only for the script's output. */
  private boolean traceIsVerdict;

  FormatRun(TestCase test, TestContext context) {
    this.test = test;
    this.context = context;
    options = context.options();
    deadline = context.startClock();
  }

  TestResult execute(Workers.Loan worker, int index, Replacements replacements)
      throws InterruptedException {
    FormatMessages.WorkerJob job =
        new FormatMessages.WorkerJob(
            "execute", index, test.listed(), test.paths().outputFolder().toString(), wishes());
    FormatMessages.JobReply reply;
    try {
      reply = worker.perform(job, new ScriptServices(this, replacements));
    } finally {
      stopClock();
    }
    if (withoutDevices != null) {
      return withoutDevices;
    }
    if (timeout != null) {
      return traced(test.verdict(ResultCode.TIMEOUT, timeout));
    }
    if (context.scope().isCancelled()) {
      return test.verdict(ResultCode.SKIPPED, "cancelled");
    }
    if (reply.error() != null) {
      return test.verdict(ResultCode.UNRESOLVED, reply.error());
    }
    if (reply.ended() != null) {
      return test.fault(0, "the Python process that ran this test " + reply.ended());
    }
    return judge(FormatMessages.GSON.fromJson(reply.value(), FormatMessages.FormatResult.class));
  }

  private FormatMessages.Wishes wishes() {
    Selection selection = options.selection();
    return new FormatMessages.Wishes(
        options.features(),
        options.substitutions(),
        options.timeoutSeconds(),
        selection.expectsFailure(test.id(), false),
        test.lastLine() > 0 || !selection.expectsFailure(test.id(), true),
        selection.excludesExpectedFailures(),
        selection.waivesUnsupported(test.id()));
  }

  @Override
  public ScriptResult run(List<ShellLine> lines, FormatMessages.GivenScript script) {
    ShellOptions shell = ScriptServices.shellOptions(script, test, options, false);
    if (!offerDevices(lines)) {
      return new ScriptResult(Ending.UNRESOLVED, 1, "no GPU", List.of());
    }
    ScriptResult result = Shell.run(lines, shell, context.scope(), LineEvents.NONE);
    if (!traceIsVerdict) {
      ResultCode code = PreparedScript.verdict(result.ending(), false, false);
      trace = test.verdict(code, "").withAttempts(List.of(result), 1);
    }
    return result;
  }

  @Override
  public TestResult runAsTest(List<ShellLine> lines, FormatMessages.GivenScript script, int retries)
      throws ScriptException, InterruptedException {
    ShellOptions shell = ScriptServices.shellOptions(script, test, options, true);
    if (!offerDevices(lines)) {
      return Objects.requireNonNull(withoutDevices);
    }
    PreparedScript prepared = PreparedScript.of(test, lines, shell, options);
    stopClock(); // Each attempt has a clock of its own.
    TestResult result = prepared.attempt(test, context, retries + 1, false);
    deadline = context.startClock();
    if (result.code() == ResultCode.TIMEOUT) {
      timeout = result.note();
    }
    // A later script must not cover up one that gave no verdict.
    if (trace == null || !traceIsVerdict || lastAttempt(trace).ending().isVerdict()) {
      trace = result;
    }
    traceIsVerdict = true;
    return result;
  }

  private static ScriptResult lastAttempt(TestResult result) {
    return result.attempts().get(result.attempts().size() - 1);
  }

  /** Returns false if the lines ask for more GPUs than there are. */
  private boolean offerDevices(List<ShellLine> lines) {
    int count =
        lines.stream().mapToInt(line -> DeviceDemand.in(line.text()).count()).max().orElse(0);
    if (count == 0) {
      return true;
    }
    Inventory inventory = test.config().gpus().inventory();
    Inventory.Suitable suitable = inventory.suitable(any -> Truth.YES);
    if (suitable.ofFirstVendor().size() >= count) {
      context.offerDevices(suitable.ofFirstVendor());
      return true;
    }
    withoutDevices =
        test.verdict(
            suitable.doubt().map(Refusal::undecided).orElse(Refusal.tooFewGpus(count, inventory)));
    return false;
  }

  private void stopClock() {
    deadline.close();
    if (deadline.hasExpired()) {
      timeout = deadline.describe();
    }
  }

  private TestResult judge(FormatMessages.FormatResult said) {
    Integer line = said.line();
    if (line != null && said.code().name().equals(ResultCode.UNRESOLVED.name())) {
      return test.fault(line, said.output());
    }
    TestResult result = convert(test.id(), said);
    ResultCode code = result.code();
    TestResult ran = trace;
    if (ran == null) {
      boolean unexecuted = options.noExecute() && said.output().isEmpty();
      return unexecuted ? result.withNote(TestCase.NOT_EXECUTED) : result;
    }
    ScriptResult last = lastAttempt(ran);
    boolean isSuccess = !code.isFailure() && code != ResultCode.UNSUPPORTED;
    if (!last.ending().isVerdict() && (traceIsVerdict ? isSuccess : code == ResultCode.XFAIL)) {
      return traced(test.verdict(ResultCode.UNRESOLVED, last.problem()));
    }
    boolean failed = code.isFailureOrXfail();
    // A trace that tells another story than the verdict would explain nothing.
    if (last.ending() == Ending.PASSED ? !traceIsVerdict : !failed) {
      return result;
    }
    String added = said.output().replace(ran.log(), "");
    String usual = code == ResultCode.XPASS ? PreparedScript.UNEXPECTED_PASS : ran.note();
    return traced(result.withNote(added.isBlank() ? usual : added));
  }

  private TestResult traced(TestResult result) {
    return trace == null ? result : result.withAttempts(trace.attempts(), trace.maxAttempts());
  }

  private TestResult convert(TestId id, FormatMessages.FormatResult said) {
    List<TestResult> micro = new ArrayList<>();
    said.micro()
        .forEach(
            (name, part) ->
                micro.add(
                    convert(new TestId(id.suite(), id.path() + ":" + name, id.cell()), part)));
    FormatMessages.FormatCode given = said.code();
    ResultCode code = given.failure() ? ResultCode.FAIL : ResultCode.PASS;
    Extras.OwnCode own = new Extras.OwnCode(given.name(), given.label());
    for (ResultCode known : ResultCode.values()) {
      if (known.name().equals(given.name()) && known.isFailure() == given.failure()) {
        // To jlit, SKIPPED means that the run was cut short.
        code = known == ResultCode.SKIPPED ? ResultCode.UNSUPPORTED : known;
        own = known == ResultCode.SKIPPED ? own : null;
      }
    }
    return TestResult.of(id, test.source().toString(), code, said.output(), 0)
        .withExtras(new Extras(own, said.metrics(), micro));
  }
}
