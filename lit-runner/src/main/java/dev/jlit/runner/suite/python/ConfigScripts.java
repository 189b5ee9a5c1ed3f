package dev.jlit.runner.suite.python;

import dev.jlit.runner.os.process.Cancellation;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.os.process.TemporaryFolder;
import dev.jlit.runner.os.process.UserCache;
import dev.jlit.runner.os.warm.WarmLauncher;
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
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs the scripts with which configs probe a compiler, and formats generate tests. */
final class ConfigScripts implements ScriptServices.ScriptHost {
  private final RunOptions options;
  private final TemporaryFolder folder;
  private final Consumer<Message> messages;
  private final Cancellation discovery;
  private final Set<Path> suiteFolders = new CopyOnWriteArraySet<>();
  private final WarmLauncher warm;
  private volatile @Nullable ProcessScope running;

  /** Cancelling {@code discovery} ends the script that runs. */
  ConfigScripts(RunOptions options, Cancellation discovery, Consumer<Message> messages) {
    this.options = options;
    this.discovery = discovery;
    this.messages = messages;
    folder = new TemporaryFolder(options.environment());
    warm =
        new WarmLauncher(
            suiteFolders, new UserCache(options.environment(), folder), this::explainColdStart);
    discovery.onCancel(this::cancel);
  }

  /** Each script has a scope of its own, as a test has. The daemons that it starts are spared. */
  @Override
  public ScriptResult run(List<ShellLine> lines, FormatMessages.GivenScript script) {
    ShellOptions shell = ScriptServices.shellOptions(script, null, options, false);
    for (String root : script.suiteFolders()) {
      suiteFolders.add(options.folder().resolve(root));
    }
    boolean cold = options.coldStart() || script.coldStart();
    ProcessScope scope = new ProcessScope(folder, cold ? warm.alwaysCold() : warm);
    running = scope;
    try {
      if (discovery.isCancelled()) {
        scope.cancel();
      }
      return Shell.run(lines, shell, scope, LineEvents.NONE);
    } finally {
      running = null;
    }
  }

  @Override
  public TestResult runAsTest(
      List<ShellLine> lines, FormatMessages.GivenScript script, int retries) {
    ScriptResult result = run(lines, script);
    ResultCode code = PreparedScript.verdict(result.ending(), false, false);
    return TestResult.of(new TestId("", "", ""), "", code, "", 0).withAttempts(List.of(result), 1);
  }

  void close() {
    warm.close();
    folder.delete(messages);
  }

  private void cancel() {
    ProcessScope scope = running;
    if (scope != null) {
      scope.cancel();
    }
  }

  private void explainColdStart(String reason) {
    if (options.debug()) {
      messages.accept(new Message(Message.Level.DEBUG, reason));
    }
  }
}
