package dev.jlit.runner;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.run.ReportFormat;
import dev.jlit.runner.run.RunListener;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.run.TestRun;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command line, JUnit and the Java API are one workflow, and so write the same files. */
class FrontEndsAgreeTest {
  @TempDir Path root;

  @Test
  void aGatedMatrixHasTheSameReportsAndBaselineFromEachFrontEnd() {
    Workspace suite = TwoCompilers.suiteIn(root);
    List<String> compilers = List.of(root + "/bin/cc-1", root + "/bin/cc-2");
    String axis = "cc=" + String.join(",", compilers);
    suite.jlit("t", "--write-baseline", "old.json", "--skip-test-time-recording");

    suite.script(
        "jlit t -j1 --matrix " + axis + " --baseline old.json --write-baseline cli.base \\",
        "  -o cli.json --markdown cli.md --skip-test-time-recording",
        TwoCompilers.DEFINE_JUNIT,
        "junit jlit.matrix." + axis + " jlit.baseline=old.json jlit.writeBaseline=junit.base \\",
        "  jlit.json=junit.json jlit.markdown=junit.md");
    RunOptions options = suite.options().workers(1).matrix("cc", compilers);
    options
        .reporting()
        .baseline(Path.of("old.json"))
        .writeBaseline(Path.of("api.base"))
        .report(ReportFormat.JSON, Path.of("api.json"))
        .report(ReportFormat.MARKDOWN, Path.of("api.md"));
    RunResult result;
    try (TestRun run = TestRun.discover(Path.of("t"), options)) {
      result = run.execute(RunListener.NONE);
    }

    assertThat(result.passed()).isFalse();
    assertThat(result.gate().regressions()).hasSize(2).allMatch(row -> row.endsWith("(steady)"));
    assertThat(suite.read("cli.md")).contains("add r1", "add r2");
    assertThat(results(suite, "cli").getAsJsonObject("jlit").has("toolchainDiffs")).isTrue();
    for (String other : List.of("junit", "api")) {
      assertThat(suite.read(other + ".base")).isEqualTo(suite.read("cli.base"));
      assertThat(text(suite, other + ".md")).isEqualTo(text(suite, "cli.md"));
      assertThat(results(suite, other)).isEqualTo(results(suite, "cli"));
    }
  }

  @Test
  void theApiPassesKnownFailuresAndUpdatesTests() {
    Workspace suite = TwoCompilers.suiteIn(root);
    suite.jlit("t", "--write-baseline", "old.json");
    RunOptions gated = suite.options();
    gated.reporting().baseline(Path.of("old.json"));

    RunResult known = execute(gated);
    execute(suite.options().param("cc", root + "/bin/cc-2").updateTests(true));

    assertThat(known.hasFailures()).isTrue();
    assertThat(known.passed()).isTrue();
    assertThat(suite.read("t/add.test")).contains("CHECK-NEXT: add r2");
  }

  private static RunResult execute(RunOptions options) {
    try (TestRun run = TestRun.discover(Path.of("t"), options)) {
      return run.execute(RunListener.NONE);
    }
  }

  private String text(Workspace suite, String file) {
    return TwoCompilers.withoutTimes(suite.read(file), root);
  }

  /** Without the commands that rerun a test, which name its path as each front end was given it. */
  private JsonObject results(Workspace suite, String name) {
    JsonObject results = JsonParser.parseString(text(suite, name + ".json")).getAsJsonObject();
    for (JsonElement test : results.getAsJsonArray("tests")) {
      test.getAsJsonObject().remove("rerun");
    }
    return results;
  }
}
