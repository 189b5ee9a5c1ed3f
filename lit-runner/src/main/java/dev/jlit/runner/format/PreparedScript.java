package dev.jlit.runner.format;

import dev.jlit.runner.config.Config;
import dev.jlit.runner.config.TestCase;
import dev.jlit.runner.config.TestContext;
import dev.jlit.runner.config.TestPaths;
import dev.jlit.runner.process.Launch;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.ScriptResult;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.script.ExpandedRun;
import dev.jlit.runner.script.ParsedTest;
import dev.jlit.runner.script.Script;
import dev.jlit.runner.script.ScriptException;
import dev.jlit.runner.shell.Shell;
import dev.jlit.runner.shell.ShellLine;
import dev.jlit.runner.shell.ShellOptions;
import dev.jlit.runner.shell.syntax.ShellText;
import dev.jlit.runner.util.OneWord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A test's RUN lines, substituted and ready for the shell.
 *
 * @param skipped the lines past the one where the caller asked to stop
 * @param shareable whether idle workers may take some of the lines
 */
record PreparedScript(
    List<ShellLine> lines, List<ShellLine> skipped, ShellOptions shellOptions, boolean shareable) {

  static PreparedScript of(TestCase test, ParsedTest parsed, RunOptions options)
      throws ScriptException {
    Config config = test.config();
    TestPaths paths = test.paths();
    List<ShellLine> lines = new ArrayList<>();
    List<ShellLine> skipped = new ArrayList<>();
    for (ExpandedRun run : parsed.validRuns()) {
      ShellText shell = run.shell();
      if (config.perTestCoverage() && !shell.text().isEmpty()) {
        String profile = profileName(paths, lines.size());
        shell = new ShellText("export LLVM_PROFILE_FILE=" + profile + "; " + shell.text());
      }
      String written = run.line() == 0 ? "(preamble)" : run.written().command();
      boolean wanted = test.lastLine() == 0 || run.line() <= test.lastLine();
      (wanted ? lines : skipped).add(new ShellLine(run.line(), written, shell));
    }
    List<Script.Run> runs = parsed.script().runs();
    if (test.lastLine() > 0 && (runs.isEmpty() || runs.get(0).line() > test.lastLine())) {
      throw new ScriptException(test.lastLine(), "no RUN line starts at or before this line");
    }
    Map<String, String> environment = new HashMap<>(config.environment());
    environment.put(Launch.TEST_VARIABLE, test.id().testName());
    boolean external = config.externalShell();
    ShellOptions shellOptions =
        new ShellOptions(
            paths.workingFolder(),
            environment,
            config.pipefail(),
            external,
            paths.scriptFile(),
            options.keepGoing() || !test.cell().params().isEmpty(),
            options.valgrind() == null ? List.of() : options.valgrind().command(),
            options.commands(),
            config.externalTools(),
            Shell.toolsByPath(config.substitutions()),
            options.crossCheck());
    boolean shareable =
        (options.parallelRuns() || config.parallelRuns())
            && !external
            && test.parallelismGroup() == null
            && areIndependent(lines, paths);
    return new PreparedScript(lines, skipped, shellOptions, shareable);
  }

  private static String profileName(TestPaths paths, int index) {
    String name = paths.fileName();
    int dot = name.lastIndexOf('.');
    return OneWord.protect(dot > 0 ? name.substring(0, dot) : name) + index + ".profraw";
  }

  private static boolean areIndependent(List<ShellLine> lines, TestPaths paths) {
    // Every spelling of %t and %T holds the output folder's name, as does one written by hand.
    String outputFolder = String.valueOf(paths.outputFolder().getFileName());
    for (ShellLine line : lines) {
      if (line.text().contains(outputFolder) || !Shell.isIndependent(line.shell())) {
        return false;
      }
    }
    return lines.size() > 1;
  }

  /** One attempt. */
  ScriptResult run(TestContext context) throws InterruptedException {
    ScriptResult result =
        shareable
            ? runShared(context)
            : Shell.run(lines, shellOptions, context.scope(), context.lineEvents());
    if (skipped.isEmpty()) {
      return result;
    }
    List<RunLineResult> all = new ArrayList<>(result.runLines());
    for (ShellLine line : skipped) {
      all.add(line.notRun());
    }
    return new ScriptResult(
        result.ending(), result.exitStatus(), result.problem(), all, result.external());
  }

  private ScriptResult runShared(TestContext context) throws InterruptedException {
    SharedLines shared = new SharedLines(lines, shellOptions, context);
    context.share(shared);
    // A cancelled scope has interrupted this thread, and ends the other workers' lines too.
    Thread.interrupted();
    return shared.join();
  }
}
