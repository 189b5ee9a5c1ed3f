package dev.jlit.runner.suite.python;

import dev.jlit.runner.os.process.ColdLauncher;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.os.process.TemporaryFolder;
import dev.jlit.runner.result.LineEvents;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.ScriptResult;
import dev.jlit.runner.result.TestId;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.shell.Shell;
import dev.jlit.runner.shell.common.ShellLine;
import dev.jlit.runner.shell.common.ShellOptions;
import dev.jlit.runner.suite.format.PreparedScript;
import dev.jlit.runner.support.Message;
import java.util.List;
import java.util.function.Consumer;

/** Runs the scripts with which configs probe a compiler, and formats generate tests. */
final class ConfigScripts implements ScriptServices.ScriptHost {
  private final RunOptions options;
  private final TemporaryFolder folder;
  private final ProcessScope scope;

  /** Cancelling {@code discovery} ends the script that runs. */
  ConfigScripts(RunOptions options, ProcessScope discovery) {
    this.options = options;
    folder = new TemporaryFolder(options.environment());
    scope = new ProcessScope(folder, new ColdLauncher());
    discovery.cancellation().onCancel(scope::cancel);
    if (discovery.isCancelled()) {
      scope.cancel();
    }
  }

  @Override
  public ScriptResult run(List<ShellLine> lines, FormatMessages.GivenScript script) {
    ShellOptions shell = ScriptServices.shellOptions(script, null, options, false);
    return Shell.run(lines, shell, scope, LineEvents.NONE);
  }

  @Override
  public TestResult runAsTest(
      List<ShellLine> lines, FormatMessages.GivenScript script, int retries) {
    ScriptResult result = run(lines, script);
    ResultCode code = PreparedScript.verdict(result.ending(), false, false);
    return TestResult.of(new TestId("", "", ""), "", code, "", 0).withAttempts(List.of(result), 1);
  }

  /** Spares the daemons that the scripts have started. */
  void close(Consumer<Message> messages) {
    scope.letGo();
    folder.delete(messages);
  }
}
