package dev.jlit.runner.suite.python;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import dev.jlit.runner.os.process.Capture;
import dev.jlit.runner.os.process.Launch;
import dev.jlit.runner.result.Ending;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.ScriptResult;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.run.Valgrind;
import dev.jlit.runner.shell.common.ShellLine;
import dev.jlit.runner.shell.common.ShellOptions;
import dev.jlit.runner.suite.config.Defaults;
import dev.jlit.runner.suite.config.Substitution;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.suite.format.PreparedScript;
import dev.jlit.runner.suite.script.Condition;
import dev.jlit.runner.suite.script.ExpandedRun;
import dev.jlit.runner.suite.script.Keyword;
import dev.jlit.runner.suite.script.Script;
import dev.jlit.runner.suite.script.ScriptException;
import dev.jlit.runner.suite.script.ScriptSteps;
import dev.jlit.runner.util.OneWord;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Does for {@code lit.TestRunner} what jlit does for its own shell tests. */
final class ScriptServices implements BridgeRequest.Callee {
  /** Runs scripts: as part of a test, or while tests are still being found. */
  interface ScriptHost {
    /** Runs the script once, and leaves it to Python what that means. */
    ScriptResult run(List<ShellLine> lines, FormatMessages.GivenScript script)
        throws InterruptedException;

    /** Takes the script to a verdict, before XFAIL. */
    TestResult runAsTest(List<ShellLine> lines, FormatMessages.GivenScript script, int retries)
        throws ScriptException, InterruptedException;
  }

  private final ScriptHost host;
  private final Replacements replacements;

  ScriptServices(ScriptHost host, Replacements replacements) {
    this.host = host;
    this.replacements = replacements;
  }

  /** How to run a script, which {@code test} may be part of. */
  static ShellOptions shellOptions(
      FormatMessages.GivenScript script,
      @Nullable TestCase test,
      RunOptions options,
      boolean isVerdict) {
    Map<String, String> environment = Defaults.withDevices(script.environment(), options);
    if (test != null) {
      environment.put(Launch.TEST_VARIABLE, test.id().testName());
    }
    Valgrind valgrind = test == null ? null : options.valgrind();
    return new ShellOptions(
        Path.of(script.folder()),
        environment,
        script.pipefail(),
        script.external(),
        Path.of(script.scriptFile()),
        isVerdict && test != null && PreparedScript.keepsGoing(test, options),
        valgrind == null ? List.of() : valgrind.command(),
        options.commands(),
        script.externalTools(),
        test == null ? Map.of() : PreparedScript.toolsByPath(test.config().substitutions()),
        options.crossCheck(),
        /* wholeOutput= */ !isVerdict);
  }

  @Override
  public JsonObject answer(String service, JsonObject arguments) throws InterruptedException {
    JsonObject answer = new JsonObject();
    try {
      answer.add("value", FormatMessages.GSON.toJsonTree(serve(service, arguments)));
    } catch (ScriptException e) {
      answer.addProperty("fault", e.getMessage());
      answer.addProperty("line", e.line());
    }
    return answer;
  }

  private @Nullable Object serve(String service, JsonObject json)
      throws ScriptException, InterruptedException {
    Gson gson = FormatMessages.GSON;
    return switch (service) {
      case "scan" -> scan(gson.fromJson(json, FormatMessages.FileQuery.class));
      case "parse" -> parse(gson.fromJson(json, FormatMessages.FileQuery.class));
      case "join" -> join(gson.fromJson(json, FormatMessages.LinesQuery.class));
      case "whyUnsupported" ->
          whyUnsupported(gson.fromJson(json, FormatMessages.SupportQuery.class));
      case "defaults" -> defaults(gson.fromJson(json, FormatMessages.PathsQuery.class));
      case "substitute" -> substitute(gson.fromJson(json, FormatMessages.SubstitutionQuery.class));
      case "run" -> run(gson.fromJson(json, FormatMessages.RunQuery.class));
      case "runTest" -> runTest(gson.fromJson(json, FormatMessages.RunQuery.class));
      default -> throw new IllegalArgumentException("no service is called " + service);
    };
  }

  private static List<ScriptSteps.KeywordLine> scan(FormatMessages.FileQuery query)
      throws ScriptException {
    return ScriptSteps.scan(Path.of(query.file()), query.keywords());
  }

  private static FormatMessages.ParsedScript parse(FormatMessages.FileQuery query)
      throws ScriptException {
    ScriptSteps.ScriptAndKeywords reading =
        ScriptSteps.read(Path.of(query.file()), query.keywords(), query.needsRun());
    return describe(reading.script(), reading.others());
  }

  private static FormatMessages.ParsedScript join(FormatMessages.LinesQuery query)
      throws ScriptException {
    return describe(ScriptSteps.readAs(query.keyword(), query.lines()), List.of());
  }

  private static FormatMessages.ParsedScript describe(
      Script script, List<ScriptSteps.KeywordLine> others) {
    List<FormatMessages.ScriptStep> steps = new ArrayList<>();
    for (Script.Step step : script.steps()) {
      if (step instanceof Script.Run run) {
        steps.add(
            new FormatMessages.ScriptStep(
                Keyword.RUN, run.line(), run.lastLine(), "", run.command()));
      } else if (step instanceof Script.Definition set) {
        Keyword kind = set.redefines() ? Keyword.REDEFINE : Keyword.DEFINE;
        steps.add(
            new FormatMessages.ScriptStep(kind, set.line(), set.line(), set.name(), set.value()));
      }
    }
    return new FormatMessages.ParsedScript(
        steps,
        texts(script.requirements()),
        texts(script.exclusions()),
        texts(script.expectedFailures()),
        script.retries(),
        script.endLine() > 0,
        others);
  }

  private static List<String> texts(List<Condition> conditions) {
    return conditions.stream().map(Condition::text).toList();
  }

  private static @Nullable String whyUnsupported(FormatMessages.SupportQuery query) {
    return Script.whyUnsupported(query.missing(), query.excluding(), query.unmetLimit());
  }

  private static Map<String, String> defaults(FormatMessages.PathsQuery query) {
    ScriptSteps.ScriptPaths paths = query.toPaths();
    return ScriptSteps.builtins(paths.source(), paths.outputFolder(), paths.temporary());
  }

  /** Each command as Python shows it, and as the shell should get it. */
  private List<List<String>> substitute(FormatMessages.SubstitutionQuery query)
      throws ScriptException {
    List<List<String>> commands = new ArrayList<>();
    for (ExpandedRun run : expand(query)) {
      commands.add(List.of(OneWord.reveal(run.shell().text()), run.shell().text()));
    }
    return commands;
  }

  private List<ExpandedRun> expand(FormatMessages.SubstitutionQuery query) throws ScriptException {
    List<Script.Step> steps = new ArrayList<>();
    for (FormatMessages.ScriptStep step : query.steps()) {
      steps.add(
          step.kind() == Keyword.RUN
              ? new Script.Run(step.line(), step.line(), step.text())
              : new Script.Definition(
                  step.line(), step.kind() == Keyword.REDEFINE, step.name(), step.text()));
    }
    List<Substitution> substitutions = new ArrayList<>();
    for (FormatMessages.Rewrite rule : query.rules()) {
      substitutions.add(
          rule.path()
              ? Substitution.literal(rule.pattern(), OneWord.protect(rule.replacement()))
              : replacements.substitution(rule.pattern(), rule.replacement()));
    }
    ScriptSteps.ScriptPaths paths = query.paths() == null ? null : query.paths().toPaths();
    return ScriptSteps.expand(steps, substitutions, paths, query.features(), query.limit());
  }

  private FormatMessages.ScriptOutput run(FormatMessages.RunQuery query)
      throws InterruptedException {
    ScriptResult result = host.run(linesOf(query.script()), query.script());
    String out = result.stdout(query.traced());
    boolean isFatal = result.ending() == Ending.UNRESOLVED || result.ending() == Ending.CANCELLED;
    String fatal = isFatal ? "the script has no result: " + result.problem() : null;
    if (out.length() >= Capture.WHOLE_BYTES) {
      fatal = "the script's output is over " + (Capture.WHOLE_BYTES >> 20) + " MiB";
    }
    boolean failed = fatal != null || result.ending() != Ending.PASSED;
    int status = failed && result.exitStatus() == 0 ? 1 : result.exitStatus();
    return new FormatMessages.ScriptOutput(out, result.stderr(query.traced()), status, fatal);
  }

  private FormatMessages.ScriptVerdict runTest(FormatMessages.RunQuery query)
      throws ScriptException, InterruptedException {
    List<ShellLine> lines = linesOf(query.script());
    if (query.substitution() != null) {
      Iterator<ExpandedRun> runs = expand(query.substitution()).iterator();
      lines.replaceAll(line -> new ShellLine(line.line(), line.written(), runs.next().shell()));
    }
    TestResult result = host.runAsTest(lines, query.script(), query.retries());
    return new FormatMessages.ScriptVerdict(result.code(), result.log(), result.attempts().size());
  }

  private static List<ShellLine> linesOf(FormatMessages.GivenScript script) {
    List<ShellLine> lines = new ArrayList<>();
    for (FormatMessages.GivenLine line : script.lines()) {
      String name = line.label().isEmpty() ? "command of the test format" : line.label();
      String written = line.line() > 0 ? line.written() : RunLineResult.added(name);
      lines.add(new ShellLine(line.line(), written, line.text().strip()));
    }
    return lines;
  }
}
