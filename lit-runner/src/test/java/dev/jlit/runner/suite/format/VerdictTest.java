package dev.jlit.runner.suite.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.RunLineResult.Status;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.run.RunOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerdictTest {
  private Workspace suite;

  @BeforeEach
  void createSuite(@TempDir Path folder) {
    suite = new Workspace(folder).withToml();
  }

  @ParameterizedTest
  @CsvSource({
    "RUN: true, PASS",
    "RUN: false, FAIL",
    "RUN: no-such-tool, FAIL",
    "XFAIL: *;RUN: false, XFAIL",
    "XFAIL: *;RUN: true, XPASS",
    "XFAIL: absent;RUN: false, FAIL",
    "REQUIRES: absent;RUN: false, UNSUPPORTED",
    "UNSUPPORTED: true;RUN: false, UNSUPPORTED",
    "no directive, UNRESOLVED",
    "ALLOW_RETRIES: 1;RUN: false, FAIL",
    "ALLOW_RETRIES: 1;RUN: true, PASS",
  })
  void directivesAndExitStatusGiveTheVerdict(String lines, ResultCode code) {
    assertThat(suite.write("a.test", lines.split(";", -1)).runOne().code()).isEqualTo(code);
  }

  @Test
  void aMissingToolDoesNotSatisfyXfail() {
    TestResult result = suite.write("a.test", "XFAIL: *", "RUN: no-such-tool").runOne();
    assertThat(result.code()).isEqualTo(ResultCode.UNRESOLVED);
    assertThat(result.note()).contains("no-such-tool");
  }

  @Test
  void aFlakyPassKeepsTheLogOfItsFailedAttempt() {
    TestResult result =
        suite.write("a.test", "ALLOW_RETRIES: 2", "RUN: test -e %t || not touch %t").runOne();
    assertThat(result.code()).isEqualTo(ResultCode.FLAKYPASS);
    assertThat(result.log())
        .containsSubsequence("Attempt 1 of 3", "Exit Code: 1", "Attempt 2 of 3", "Exit Code: 0");
  }

  @Test
  void filesOfAnEarlierRunCannotMakeATestPass() throws IOException {
    suite.write("Output/a.test.tmp.dir/old", "").write("Output/b.test.tmp", "").write("kept/x", "");
    Files.createSymbolicLink(suite.path("Output/a.test.tmp"), suite.path("kept"));
    assertThat(suite.write("a.test", "RUN: cat %t.dir/old").runOne().code())
        .isEqualTo(ResultCode.FAIL);
    assertThat(suite.path("Output/a.test.tmp")).doesNotExist();
    assertThat(suite.path("kept/x")).exists();
    assertThat(suite.path("Output/b.test.tmp")).exists();
  }

  @Test
  void aTimeoutIsNeitherRetriedNorExpectedAndLeavesNoOrphan() throws InterruptedException {
    suite.withToml("timeout = 2");
    suite.write(
        "a.test",
        "XFAIL: *",
        "ALLOW_RETRIES: 3",
        "RUN: sh -c '(sleep 600 & echo $! > pid)  >/dev/null 2>&1; sleep 600'");
    TestResult result = suite.runOne();
    assertThat(result.code()).isEqualTo(ResultCode.TIMEOUT);
    assertThat(result.attempts()).hasSize(1);
    long orphan = Long.parseLong(suite.read("pid").strip());
    Workspace.await(() -> !Workspace.isRunning(orphan));
  }

  @Test
  void keepGoingReportsEveryLineUntilAFailedOneChangesFolder() {
    suite.write("a.test", "RUN: false", "RUN: true", "RUN: false && cd %t", "RUN: rm a.test");
    TestResult result = suite.run(suite.options().keepGoing(true)).tests().get(0);
    assertThat(result.runLines())
        .extracting(RunLineResult::status)
        .containsExactly(Status.FAILED, Status.PASSED, Status.FAILED, Status.NOT_RUN);
  }

  @Test
  void theCallerCanOverruleXfail() {
    suite.write("a.test", "RUN: false").write("b.test", "XFAIL: *", "RUN: true");
    RunOptions options = suite.options();
    options.selection().expectToFail(List.of("a.test")).expectToPass(List.of("s :: b.test"));
    assertThat(suite.run(options).tests())
        .extracting(TestResult::code)
        .containsExactly(ResultCode.XFAIL, ResultCode.PASS);
    options.selection().excludeExpectedFailures(true);
    assertThat(suite.run(options).tests())
        .extracting(TestResult::code)
        .containsExactly(ResultCode.EXCLUDED, ResultCode.PASS);
  }

  @Test
  void theCallerCanAddFeaturesSubstitutionsAndCommands() {
    suite.write("a.test", "REQUIRES: mine", "RUN: exits %status");
    RunOptions options =
        suite
            .options()
            .feature("mine")
            .substitution("%status", "7")
            .command("exits", call -> Integer.parseInt(call.args().get(0)));
    assertThat(suite.run(options).tests().get(0).runLines().get(0).exitStatus()).isEqualTo(7);
  }

  @Test
  void theRunsTemporaryFolderGoesAwayWithIt() {
    TestResult result = suite.write("a.test", "RUN: mktemp").runOne();
    Path file = Path.of(result.runLines().get(0).commands().get(0).stdout().strip());
    assertThat(file.getParent()).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({
    "sh -c '(sleep 0.2; echo late) & echo early' |",
    "sh -c '(sleep 0.2; echo late >&2) & echo early >&2' 2>&1 >/dev/null | sort |"
  })
  void aCheckSeesWhatABackgroundChildPrintsLate(String producer) {
    suite.write("a.test", "RUN: " + producer + " FileCheck %s", "CHECK: early", "CHECK-NOT: late");
    assertThat(suite.runOne().log()).contains("excluded string found");
  }

  @Test
  void aBackgroundChildThatHoldsAPipelineOpenRunsIntoTheTimeout() {
    suite.withToml("timeout = 1").write("a.test", "RUN: sh -c 'env -i sleep 20 &' | cat");
    assertThat(suite.runOne().code()).isEqualTo(ResultCode.TIMEOUT);
  }

  @Test
  void aCheckThatHitsALimitSatisfiesNeitherNotNorXfail() {
    String deep = "(".repeat(5000) + "a" + ")".repeat(5000);
    suite.write("a.test", "RUN: echo a | not FileCheck %s", "CHECK: {{" + deep + "}}");
    assertThat(suite.runOne().code()).isEqualTo(ResultCode.UNRESOLVED);
  }

  @Test
  void aPythonFormatsLaterScriptCannotCoverOneThatNeverRan(@TempDir Path own) {
    Workspace python =
        new Workspace(own)
            .withPython(
                "import lit.TestRunner as runner",
                "class Twice(lit.formats.FileBasedTest):",
                "    def execute(self, test, lit_config):",
                "        base = runner.getTempPaths(test)[1]",
                "        runner._runShTest(test, lit_config, False, ['no-such-tool'], base)",
                "        return runner._runShTest(test, lit_config, False, ['true'], base)",
                "config.test_format = Twice()")
            .write("a.test", "");
    TestResult result = python.runOne();
    assertThat(result.code()).as(result.log()).isEqualTo(ResultCode.UNRESOLVED);
    assertThat(result.note()).contains("no-such-tool");
  }
}
