package dev.jlit.runner.suite.python;

import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.suite.config.SuiteUpdater;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.IoErrors;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Calls {@code lit_config.test_updaters} in a worker, for the tests of one config. */
final class PythonUpdater implements SuiteUpdater {
  private final PythonBridge bridge;
  private final int index;
  private final RunOptions options;

  PythonUpdater(PythonBridge bridge, int index, RunOptions options) {
    this.bridge = bridge;
    this.index = index;
    this.options = options;
  }

  @Override
  public @Nullable String update(TestCase test, TestResult failure, ProcessScope scope)
      throws InterruptedException {
    List<String> commands = failure.runLines().stream().map(RunLineResult::command).toList();
    FormatMessages.FailedTest failed = new FormatMessages.FailedTest(failure.log(), commands);
    String outputs = test.paths().outputFolder().toString();
    FormatMessages.WorkerJob job =
        new FormatMessages.WorkerJob("update", index, test.listed(), outputs, failed);
    // What an updater's scripts print may be compared, and ends up in the test.
    RunOptions cold = options.copy().coldStart(true);
    ConfigScripts scripts = new ConfigScripts(cold, scope.cancellation(), bridge::say);
    FormatMessages.JobReply reply;
    try (Workers.Loan worker = bridge.workers().take(scope)) {
      reply =
          worker.perform(job, new ScriptServices(scripts, new Replacements(test.config().tools())));
    } catch (IOException e) {
      throw new JlitException(
          "cannot start the config's test updater: " + IoErrors.describeWithFile(e), e);
    } finally {
      scripts.close();
    }
    if (reply.error() != null || reply.ended() != null) {
      throw new JlitException(
          "the config's test updater "
              + (reply.error() != null ? "failed: " + reply.error() : reply.ended()));
    }
    return FormatMessages.GSON.fromJson(reply.value(), String.class);
  }
}
