package dev.jlit.runner.suite.python;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import dev.jlit.runner.result.Extras;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.suite.config.ListedTest;
import dev.jlit.runner.suite.script.Keyword;
import dev.jlit.runner.suite.script.ScriptSteps;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The messages of Python formats, which Gson binds. A suite without such a format never loads this,
 * since the binding is slow to start.
 */
final class FormatMessages {
  static final Gson GSON = new GsonBuilder().serializeNulls().disableHtmlEscaping().create();

  private FormatMessages() {}

  /** What a worker is started for. {@code index} is that of the test's config. */
  record WorkerJob(String op, int index, ListedTest test, String outputFolder, Object arguments) {}

  /** What the command line and a JUnit class say about a test. */
  record Wishes(
      Set<String> features,
      Map<String, String> substitutions,
      @Nullable Integer timeout,
      boolean xfail,
      boolean xfailNot,
      boolean excludeXfail,
      boolean unsupportedNot) {}

  record FailedTest(String log, List<String> commands) {}

  /**
   * A worker's last message.
   *
   * @param ended how it came to end without a reply
   */
  record JobReply(@Nullable JsonElement value, @Nullable String error, @Nullable String ended) {}

  /** A {@code lit.Test.Result}. It has a line if its output is jlit's objection to that line. */
  record FormatResult(
      FormatCode code,
      String output,
      @Nullable Integer line,
      Map<String, Extras.Metric> metrics,
      Map<String, FormatResult> micro) {}

  record FormatCode(String name, String label, boolean failure) {}

  record FileQuery(String file, List<String> keywords, boolean needsRun) {}

  record LinesQuery(Keyword keyword, List<ScriptSteps.KeywordLine> lines) {}

  record PathsQuery(String source, String folder, String temporary) {
    ScriptSteps.ScriptPaths toPaths() {
      return new ScriptSteps.ScriptPaths(Path.of(source), Path.of(folder), Path.of(temporary));
    }
  }

  record SupportQuery(List<String> missing, List<String> excluding, List<String> unmetLimit) {}

  /** With {@code paths}, the built-in substitutions follow the rules. */
  record SubstitutionQuery(
      List<ScriptStep> steps,
      List<Rewrite> rules,
      Set<String> features,
      @Nullable Integer limit,
      @Nullable PathsQuery paths) {}

  /** A path is plain text, and stays one word. */
  record Rewrite(String pattern, String replacement, boolean path) {}

  /** A command, or the definition of a name. */
  record ScriptStep(Keyword kind, int line, int lastLine, String name, String text) {}

  record ParsedScript(
      List<ScriptStep> steps,
      List<String> requires,
      List<String> unsupported,
      List<String> xfails,
      @Nullable Integer retries,
      boolean ended,
      List<ScriptSteps.KeywordLine> others) {}

  /** With {@code traced}, the output is wanted as a log. A substitution gives the lines' texts. */
  record RunQuery(
      GivenScript script, boolean traced, int retries, @Nullable SubstitutionQuery substitution) {}

  /** The last two are for scripts that run while configs load, when jlit knows neither yet. */
  record GivenScript(
      List<GivenLine> lines,
      String folder,
      String scriptFile,
      Map<String, String> environment,
      boolean pipefail,
      boolean external,
      Set<String> externalTools,
      boolean coldStart,
      List<String> suiteFolders) {}

  record GivenLine(String label, int line, String written, String text) {}

  /** {@code fatal} says why the script has no exit status. */
  record ScriptOutput(String out, String err, int status, @Nullable String fatal) {}

  record ScriptVerdict(ResultCode code, String log, int attempts) {}
}
