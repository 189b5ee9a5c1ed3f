package dev.jlit.runner.suite.format;

import dev.jlit.runner.os.process.Deadline;
import dev.jlit.runner.os.process.Launch;
import dev.jlit.runner.result.Ending;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.ScriptResult;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.shell.Shell;
import dev.jlit.runner.shell.common.ShellLine;
import dev.jlit.runner.shell.common.ShellOptions;
import dev.jlit.runner.shell.shim.ShimmedTools;
import dev.jlit.runner.shell.syntax.ShellText;
import dev.jlit.runner.suite.config.Config;
import dev.jlit.runner.suite.config.Defaults;
import dev.jlit.runner.suite.config.Substitution;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.suite.config.TestContext;
import dev.jlit.runner.suite.config.TestPaths;
import dev.jlit.runner.suite.script.ExpandedRun;
import dev.jlit.runner.suite.script.ParsedTest;
import dev.jlit.runner.suite.script.ScriptException;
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
public record PreparedScript(
    List<ShellLine> lines, List<ShellLine> skipped, ShellOptions shellOptions, boolean shareable) {
  /** The note of an XPASS. */
  public static final String UNEXPECTED_PASS = "The test is marked XFAIL, but it passed";

  static PreparedScript of(TestCase test, ParsedTest parsed, RunOptions options)
      throws ScriptException {
    Config config = test.config();
    TestPaths paths = test.paths();
    List<ShellLine> lines = new ArrayList<>();
    for (ExpandedRun run : parsed.validRuns()) {
      String written = run.line() == 0 ? RunLineResult.added("") : run.written().command();
      lines.add(new ShellLine(run.line(), written, run.shell()));
    }
    Map<String, String> environment = new HashMap<>(config.environment());
    environment.put(Launch.TEST_VARIABLE, test.id().testName());
    ShellOptions shellOptions =
        new ShellOptions(
            paths.workingFolder(),
            environment,
            config.pipefail(),
            config.externalShell(),
            paths.scriptFile(),
            keepsGoing(test, options),
            options.valgrind() == null ? List.of() : options.valgrind().command(),
            options.commands(),
            config.externalTools(),
            toolsByPath(config.substitutions()),
            options.crossCheck(),
            /* wholeOutput= */ false);
    return of(test, lines, shellOptions, options);
  }

  /** Of lines that are substituted already. */
  public static PreparedScript of(
      TestCase test, List<ShellLine> all, ShellOptions shellOptions, RunOptions options)
      throws ScriptException {
    Config config = test.config();
    TestPaths paths = test.paths();
    List<ShellLine> lines = new ArrayList<>();
    List<ShellLine> skipped = new ArrayList<>();
    boolean reachesRun = false;
    for (ShellLine line : all) {
      ShellText shell = line.shell();
      if (config.perTestCoverage() && !shell.text().isEmpty()) {
        String profile = profileName(test, lines.size());
        shell = new ShellText("export LLVM_PROFILE_FILE=" + profile + "; " + shell.text());
      }
      boolean wanted = test.lastLine() == 0 || line.line() <= test.lastLine();
      reachesRun |= wanted && line.line() > 0;
      (wanted ? lines : skipped).add(new ShellLine(line.line(), line.written(), shell));
    }
    if (test.lastLine() > 0 && !reachesRun) {
      throw new ScriptException(test.lastLine(), "no RUN line starts at or before this line");
    }
    boolean shareable =
        (options.parallelRuns() || config.parallelRuns())
            && !shellOptions.external()
            && test.parallelismGroup() == null
            && areIndependent(lines, paths);
    return new PreparedScript(lines, skipped, shellOptions, shareable);
  }

  /** Whether the lines after a failed one still run. */
  public static boolean keepsGoing(TestCase test, RunOptions options) {
    return options.keepGoing() || !test.cell().params().isEmpty();
  }

  private static String profileName(TestCase test, int index) {
    return OneWord.protect(test.path().replace('/', '_')) + "-%p-%m" + index + ".profraw";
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

  /** Runs it until it passes, each time against the clock. */
  public TestResult attempt(
      TestCase test, TestContext context, int maxAttempts, boolean expectsFailure)
      throws InterruptedException {
    List<ScriptResult> attempts = new ArrayList<>();
    ScriptResult last;
    Deadline deadline;
    do {
      context.scope().layouts().ruleOutUsed();
      deadline = context.startClock();
      try {
        last = run(context);
      } finally {
        deadline.close();
      }
      attempts.add(last);
    } while (attempts.size() < maxAttempts
        && last.ending() == Ending.FAILED
        && !deadline.hasExpired());

    ResultCode code = verdict(last.ending(), attempts.size() > 1, expectsFailure);
    String note = last.problem();
    if (deadline.hasExpired()) {
      code = ResultCode.TIMEOUT;
      note = deadline.describe();
    } else if (code == ResultCode.XPASS) {
      note = UNEXPECTED_PASS;
    }
    return test.verdict(code, note).withAttempts(attempts, maxAttempts);
  }

  public static ResultCode verdict(Ending ending, boolean retried, boolean expectsFailure) {
    return switch (ending) {
      case PASSED ->
          retried ? ResultCode.FLAKYPASS : expectsFailure ? ResultCode.XPASS : ResultCode.PASS;
      case FAILED -> expectsFailure ? ResultCode.XFAIL : ResultCode.FAIL;
      case REFUSED -> expectsFailure ? ResultCode.UNRESOLVED : ResultCode.FAIL;
      case UNRESOLVED -> ResultCode.UNRESOLVED;
      case CANCELLED -> ResultCode.SKIPPED;
    };
  }

  private ScriptResult run(TestContext context) throws InterruptedException {
    ScriptResult result =
        shareable
            ? runShared(context)
            : Shell.run(lines, shellOptions, context.scope(), context.lineEvents());
    int limit = Defaults.outputLimit(context.options());
    if (skipped.isEmpty() && limit == 0) {
      return result;
    }
    List<RunLineResult> all = new ArrayList<>(result.runLines());
    for (ShellLine line : skipped) {
      all.add(line.notRun());
    }
    return new ScriptResult(
        result.ending(), result.exitStatus(), result.problem(), all, result.external(), limit);
  }

  private ScriptResult runShared(TestContext context) throws InterruptedException {
    SharedLines shared = new SharedLines(lines, shellOptions, context);
    context.share(shared);
    // A cancelled scope has interrupted this thread, and ends the other workers' lines too.
    Thread.interrupted();
    return shared.join();
  }

  /**
   * Finds the substitutions with which {@code lit.llvm} would have put a tool's path for its name,
   * and which leave the name since the tool is built in.
   */
  public static Map<String, String> toolsByPath(List<Substitution> substitutions) {
    Map<String, String> patterns = new HashMap<>();
    for (Substitution substitution : substitutions) {
      String command = substitution.replacement();
      String name = command.indexOf(' ') < 0 ? command : command.substring(0, command.indexOf(' '));
      if (ShimmedTools.NAMES.contains(name)
          && substitution.pattern().contains("\\b" + name + "\\b")) {
        patterns.put(name, substitution.pattern());
      }
    }
    return patterns;
  }
}
