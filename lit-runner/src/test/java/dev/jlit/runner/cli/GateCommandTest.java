package dev.jlit.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Tools;
import dev.jlit.runner.TwoCompilers;
import dev.jlit.runner.Workspace;
import dev.jlit.runner.Workspace.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GateCommandTest {
  @TempDir Path folder;

  private Workspace suite() {
    return new Workspace(folder)
        .withToml()
        .write("a.test", "RUN: true")
        .write("b.test", "RUN: false", "RUN: true");
  }

  private static void assertEnds(Output output, int status, String text) {
    assertThat(output.out() + output.err()).contains(text);
    assertThat(output.status()).isEqualTo(status);
  }

  @Test
  void theUpgradeExampleShowsWhatChangesAndItsBaselineStopsIt() throws IOException {
    Stream.of("clang-15", "clang-19", "clang-22").forEach(Tools::require);
    Workspace suite = new Workspace(folder);
    for (String name : List.of("lit.toml", "axpy.cu", "defaults.cu")) {
      Files.copy(Path.of("../examples/ci/upgrade", name), suite.path(name));
    }
    Output matrix = suite.jlit(".", "--matrix", "clang=clang-15,clang-19,clang-22");
    assertThat(matrix.out())
        .containsPattern("clang version +15\\.\\S+ +19\\.\\S+ +22\\.")
        .containsPattern("axpy.cu +PASS 2/2 +PASS 2/2 +FAIL 1/2")
        .containsPattern("RUN lines passed +5 of 5 +3 of 5 +2 of 5");
    assertEnds(suite.jlit(".", "-Dclang=clang-19", "--write-baseline=b.json"), 1, "2 recorded");
    assertEnds(suite.jlit(".", "-Dclang=clang-15", "--baseline=b.json"), 0, "1 fixed");
    assertEnds(
        suite.jlit(".", "-Dclang=clang-22", "--baseline=b.json"), 1, "axpy.cu: was PASS, is FAIL");
  }

  @Test
  void shardsFromBazelMergeIntoAGateAndEveryReport() {
    Workspace suite =
        suite()
            .variable("TEST_TOTAL_SHARDS", "2")
            .variable("TEST_SHARD_STATUS_FILE", "status")
            .variable("XML_OUTPUT_FILE", "test.xml");
    for (String index : List.of("0", "1")) {
      suite.variable("TEST_SHARD_INDEX", index);
      suite.jlit(".", "--shard-from-env", "--keep-going", "-o", index + ".json");
    }
    assertThat(suite.path("status")).exists();
    assertThat(suite.read("test.xml")).contains("<failure>");
    assertEnds(suite.jlit("merge", "0.json"), 2, "shard 2 of 2 is missing");
    assertEnds(suite.jlit("merge", "0.json", "1.json", "--write-baseline=b"), 1, "2 recorded");
    assertEnds(
        suite.jlit(
            "merge 0.json 1.json --baseline=b --html=h --markdown=m --xunit-xml-output=x"
                .split(" ", -1)),
        0,
        "Gate passed");
    assertThat(suite.read("x")).contains("failures=\"1\" skipped=\"0\"", "# RUN: at line 2");
    assertThat(List.of(suite.read("h"), suite.read("m"))).allMatch(t -> t.contains("Gate passed"));
  }

  @Test
  void aFailedGateDoesNotRewriteItsOwnBaseline() {
    Workspace suite = suite();
    suite.jlit(".", "--write-baseline=b.json");
    String before = suite.read("b.json");
    suite.write("a.test", "RUN: false");
    assertEnds(suite.jlit(".", "--baseline=b.json", "--write-baseline=./b.json"), 1, "not written");
    assertEnds(suite.jlit(".", "--baseline=b.json", "-o", "b.json"), 2, "would overwrite");
    assertThat(suite.read("b.json")).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --matrix=clang                                      | --matrix needs NAME=VALUE
          --matrix=v=1,2 -Dv=3                                | both -D and --matrix
          --baseline=none.json                                | cannot read none.json
          --write-baseline=lit.toml                           | is not a valid jlit baseline
          --write-baseline=b --num-shards=2 --run-shard=1     | jlit merge --write-baseline
          --write-baseline=b --no-execute                     | cannot be used with --no-execute
          --write-baseline=b b.test:1                         | cannot be used with PATH:LINE
          """)
  void aRequestThatCannotBeMetIsRefusedBeforeTheRun(String flags, String cause) {
    Output output = suite().jlit((". " + flags).split(" ", -1));
    assertEnds(output, 2, cause);
    assertThat(output.out()).doesNotContain("-- Testing");
  }

  @Test
  void aPlainRunLoadsNoClassOfTheGate() {
    Workspace suite = suite().variable("JAVA_TOOL_OPTIONS", "-Xlog:class+load:file=classes");
    suite.jlit(".");
    String loaded = suite.read("classes");
    assertThat(loaded).contains("RunCommand");
    assertThat(loaded.lines().filter(line -> line.matches(".*(\\.gate\\.|\\.Gate |HtmlReport).*")))
        .isEmpty();
  }

  @Test
  void aGateSaysWhatItsPathsLeftOutAndReportsOnlyWhatChanged(@TempDir Path home) {
    Workspace suite = TwoCompilers.suiteIn(home);
    suite.jlit("t", "--write-baseline=b.json");
    Workspace.Output output =
        suite.jlit(
            "t/add.test",
            "t/load.test",
            "--baseline=b.json",
            "--path=bin",
            "-Dcc=cc-2",
            "--report-failures-only",
            "--html=r.html");
    assertThat(output.status()).isEqualTo(1);
    assertThat(output.out()).contains("1 regression", "the paths left out 3 tests of the baseline");
    assertThat(suite.read("r.html")).contains("s :: add.test").doesNotContain("s :: load.test");
  }
}
