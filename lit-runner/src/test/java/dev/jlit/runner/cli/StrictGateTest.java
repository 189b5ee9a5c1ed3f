package dev.jlit.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Tools;
import dev.jlit.runner.Workspace;
import dev.jlit.runner.Workspace.Output;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StrictGateTest {
  @TempDir Path folder;

  private Workspace suite() {
    return new Workspace(folder)
        .withToml()
        .write("cc", "echo arch sm_80")
        .write("a.test", "RUN: true")
        .write("b.test", "RUN: sh %S/cc | FileCheck %s", "CHECK: arch sm_90");
  }

  @Test
  void knownFailuresTakeOneLineAndAFixComesWithTheCommandThatKeepsIt() {
    Workspace suite = suite().write("c.test", "RUN: false");
    suite.jlit(".", "--write-baseline=b.json");
    Output fixed =
        suite.write("c.test", "RUN: true").jlit(".", "--baseline=b.json", "--filter=[bc]");
    assertThat(fixed.out().lines().filter(line -> line.contains("b.test")))
        .containsExactly("Known failures (1): s :: b.test");
    assertThat(fixed.out())
        .contains(" . --baseline=b.json '--filter=[bc]' --write-baseline b.json\n")
        .contains("1 fixed; --filter '[bc]' left out 1 test\n");

    suite.write("cc", "echo arch sm_35");
    Output changed = suite.jlit(".", "--baseline=b.json", "--html=h", "--markdown=m");
    assertThat(changed.status()).isEqualTo(1);
    assertThat(List.of(changed.out(), suite.read("h"), suite.read("m")))
        .allMatch(text -> text.contains("was: CHECK: arch") && text.contains("now: CHECK: arch"));
  }

  @ParameterizedTest
  @CsvSource({
    "LIT_FILTER_OUT, b.test",
    "LIT_XFAIL, b.test",
    "LIT_XFAIL_NOT, b.test",
    "LIT_UNSUPPORTED, b.test",
    "LIT_UNSUPPORTED_NOT, b.test",
    "LIT_NUM_SHARDS, 1",
    "LIT_OPTS, --max-tests=1",
    "LIT_OPTS, --xfail b.test",
    "LIT_OPTS, --ignore-fail",
    "LIT_OPTS, --write-baseline=other.json",
    "FILECHECK_OPTS, -v --dump-input=help",
    "GTEST_FILTER, -*"
  })
  void aVariableThatChangesSelectionOrVerdictsIsRefusedWithABaseline(String name, String value) {
    Workspace suite = suite().variable("LIT_NUM_SHARDS", "1").variable(name, value);
    String count = name.equals("LIT_NUM_SHARDS") ? "-q" : "--num-shards=1";
    Output output = suite.jlit(".", "--write-baseline=b.json", "--run-shard=1", count);
    assertThat(output.err()).contains("cannot be used with " + name + ",");
    assertThat(output.status()).isEqualTo(2);
  }

  @Test
  void variablesThatOnlyChangeWhatIsPrintedOrAreMeantPassTheGate() {
    Workspace suite = suite().variable("FILECHECK_OPTS", "-vv --color --dump-input always");
    suite.variable("LIT_OPTS", "-sv -j2 --time-tests --write-baseline b.json").jlit(".");
    suite.variable("LIT_OPTS", "").variable("LIT_XFAIL", "b.test").variable("GTEST_FILTER", "A.*");
    Output output = suite.jlit(".", "--baseline=b.json", "--xfail=", "--pass-env=GTEST_FILTER");
    assertThat(output.out()).as(output.err()).contains("Gate passed");
  }

  @Test
  void shardsFromTheEnvironmentMeetTheGateOnlyWhenMerged() {
    Workspace suite = suite();
    suite.jlit(".", "--write-baseline=b.json");
    suite.variable("LIT_OPTS", "--keep-going --ignore-fail").variable("LIT_NUM_SHARDS", "2");
    suite.variable("LIT_RUN_SHARD", "1").jlit(".", "-o=1.json");
    suite.variable("LIT_RUN_SHARD", "2").jlit(".", "-o=2.json");
    suite.variable("LIT_OPTS", "");
    assertThat(suite.jlit(".", "--baseline=b.json").err()).contains("with LIT_NUM_SHARDS");
    assertThat(suite.jlit("merge", "1.json", "2.json", "--baseline=b.json").out())
        .contains("Gate passed");
  }

  @Test
  void aMergeKnowsTheFilterAndTheFolderOfItsShards() {
    Workspace checkout = new Workspace(folder.resolve("other")).write(".git", "");
    new Workspace(folder.resolve("first")).write(".git", "");
    Workspace suite = new Workspace(folder.resolve("first/sub")).withToml();
    suite
        .write("a.test", "RUN: false")
        .variable("LIT_FILTER", "a")
        .variable("GITHUB_WORKSPACE", "");
    suite.jlit(".", "-o", checkout.path("r.json").toString());
    checkout.variable("GITHUB_WORKSPACE", "");
    assertThat(checkout.jlit("merge", "r.json", "--github-annotations").out())
        .contains("file=sub/a.test,");
    assertThat(checkout.jlit("merge", "r.json", "--write-baseline=b").err())
        .contains("cannot be used with LIT_FILTER");
  }

  @Test
  void underABaselineOfFormatOneOnlyACrashIsToldFromTheKnownFailure() {
    Workspace suite =
        suite()
            .write(
                "b.json",
                """
                {"jlitBaseline": 1, "suites": [{"name": "s", "folder": "./"}], "tests": [
                  {"suite": "s", "path": "b.test", "result": "FAIL", "passedLines": 0,
                   "runLines": [{"result": "FAIL", "run": "sh %S/cc | FileCheck %s"}]}]}
                """);
    assertThat(suite.jlit(".", "--baseline=b.json").out())
        .contains("Gate passed", "upgrade it with --write-baseline");
    assertThat(suite.write("cc", "kill -SEGV $$").jlit(".", "--baseline=b.json").out())
        .contains("Gate failed", "now: sh ended with status 139");
  }

  @Test
  void aShardsReportsHoldItsOwnTestsAndNameTheToolsOfAPythonConfig() {
    Tools.require("python3");
    Path clang = Path.of(Tools.require("clang-22").toString());
    Workspace suite =
        new Workspace(folder)
            .withPython(
                "import lit.llvm",
                "config.host_triple = config.target_triple = 'x86_64-linux-gnu'",
                "lit.llvm.initialize(lit_config, config)",
                "cc = lit.llvm.llvm_config.use_llvm_tool('clang-22', search_paths=['"
                    + clang.getParent()
                    + "'])",
                "config.substitutions.append(('%cc', cc))")
            .write("a.test", "RUN: not %cc")
            .write("b.test", "RUN: true");
    suite.jlit(
        ". --num-shards=2 --run-shard=1 -o j --xunit-xml-output=x --resultdb-output=r --markdown=m"
            .split(" ", -1));
    assertThat(suite.read("x")).contains("name=\"clang-22\" value=\"22.").doesNotContain("b.test");
    assertThat(suite.read("r")).contains("\"clang-22 22.").doesNotContain("b.test");
    assertThat(suite.read("m")).contains("Tools: clang-22 22.");
    assertThat(suite.read("j")).containsSubsequence("a.test", "unexecutedTests", "b.test");
  }

  @Test
  void aLargeMatrixIsShownByItsTable() {
    Workspace suite = new Workspace(folder).withToml("matrix = { v = ['1', '2'] }");
    IntStream.range(0, 100).forEach(i -> suite.write(i + ".test", "RUN: echo 1 | count %{v}"));
    String out = suite.jlit(".").out();
    assertThat(out).contains("100 of 100 tests differ", "(75 more that differ or fail;");
    assertThat(out.lines()).hasSizeLessThan(50);
  }
}
