package dev.jlit.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Tools;
import dev.jlit.runner.Workspace;
import dev.jlit.runner.Workspace.Output;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineTest {
  private Workspace suite;

  @BeforeEach
  void createSuite(@TempDir Path folder) {
    suite = new Workspace(folder).withToml();
    suite.write("fail.test", "RUN: echo first", "RUN: false");
    suite.write("pass.test", "RUN: echo hello");
    suite.write("skip.test", "REQUIRES: absent", "RUN: true");
  }

  @Test
  void pythonStartsOnceAndGivesTestsTheRunsTemporaryFolder(@TempDir Path folder) {
    Workspace python =
        new Workspace(folder)
            .withPython(
                "import os", "config.environment['OF_CONFIG'] = os.environ.get('TMPDIR', '')")
            .write("a.test", "RUN: sh -c 'test -d \"$TMPDIR\" -a \"$TMPDIR\" != \"$OF_CONFIG\"'")
            .write("python", "#!/bin/sh", "echo started >>starts", "exec python3 \"$@\"");
    assertThat(python.path("python").toFile().setExecutable(true)).isTrue();
    assertThat(python.variable("JLIT_PYTHON", "./python").jlit("a.test").status()).isZero();
    assertThat(python.read("starts")).isEqualTo("started\n");
  }

  @Test
  void resultLinesLogsAndTheSummaryAreLits() {
    Output output = suite.jlit("-vj1", "--order=lexical", "--show-unsupported", ".");
    assertThat(output.status()).isEqualTo(1);
    assertThat(output.out().replaceAll("Time: .*", "Time: T"))
        .isEqualTo(
            """
            -- Testing: 3 tests, 1 workers --
            FAIL: s :: fail.test (1 of 3)
            ******************** TEST 's :: fail.test' FAILED ********************
            Exit Code: 1

            Command Output (stdout):
            --
            # RUN: at line 1
            echo first
            # executed command: echo first
            # .---command stdout------------
            # | first
            # `-----------------------------
            # RUN: at line 2
            false
            # executed command: false
            # note: command had no output on stdout or stderr
            # error: command failed with exit status: 1

            --

            ********************
            PASS: s :: pass.test (2 of 3)
            UNSUPPORTED: s :: skip.test (3 of 3)
            ********************
            Unsupported Tests (1):
              s :: skip.test

            ********************
            Failed Tests (1):
              s :: fail.test


            Testing Time: T

            Total Discovered Tests: 3
              Unsupported: 1 (33.33%)
              Passed     : 1 (33.33%)
              Failed     : 1 (33.33%)
            """);
  }

  @Test
  void theLaterOfTwoOutputOptionsWinsAndLitOptsComeLast() {
    assertThat(suite.jlit("-a", "-q", ".").out()).contains("FAIL:").doesNotContain("PASS", "first");
    assertThat(suite.variable("LIT_OPTS", "-a '--filter=:: PASS'").jlit("-q", ".").out())
        .contains("1 of 3 tests", "# | hello");
  }

  @Test
  void aResponseFileHoldsOneArgumentOnEachLine() {
    suite.write("args", "--filter", ":: pass", ".");
    assertThat(suite.jlit("@args").out()).contains("1 of 3 tests");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --no-such-flag .                 | unknown option --no-such-flag
          -j0 .                            | at least 1
          pass.test missing.test           | missing.test
          --filter nothing .               | did not match any tests
          --filter ( .                     | malformed
          --run-shard 1 .                  | used together
          -o missing/out.json .            | there is no folder
          -o a --xunit-xml-output a .      | two reports
          --cross-check no-such-tool .     | no program no-such-tool
          --filter-out -v .                | write --filter-out=-v
          --filter-o --no-execute .        | needs a value
          --time-tests=0 .                 | at least 1
          --min-output-interval soon .     | not a number of seconds
          -v                               | name a test
          """)
  void aUsageErrorIsOneLineAndRunsNothing(String args, String cause) {
    Output output = suite.jlit(args.split(" ", -1));
    assertThat(output.status()).isEqualTo(2);
    assertThat(output.err()).startsWith("jlit: error: ").contains(cause).hasLineCount(1);
    assertThat(suite.path("Output")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({
    "--ignore-fail ., 0, FAIL: s :: fail.test",
    "--no-execute ., 0, PASS: s :: fail.test",
    "--filter nothing --allow-empty-runs ., 0, Excluded: 3",
    "--filter-out fail ., 0, 2 of 3 tests",
    "--max-tests 1 ., 1, 1 of 3 tests",
    "--xfail fail.test ., 0, XFAIL: s :: fail.test",
    "--max-retries-per-test 2 fail.test, 1, 3 of 3 attempts",
    "fail.test:1, 0, PASS: s :: fail.test",
    "fail.test:2, 1, FAIL: s :: fail.test",
    "-a --per-test-coverage pass.test, 0, LLVM_PROFILE_FILE=pass.test-%p-%m0.profraw",
    "--filter-out=-avx ., 1, Testing: 3 tests",
    "--unsupported fail.test ., 0, UNSUPPORTED: s :: fail.test",
    "--unsupported fail.test --unsupported-not fail.test ., 1, FAIL: s :: fail.test",
    "--unsupported-not skip.test ., 1, UNSUPPORTED: s :: skip.test",
    "--time-tests=all --min-output-interval 0.5 ., 1, Slowest Tests:",
    "--time-tests ., 1, Slowest Tests:",
    "--show-tests ., 0, '  s :: skip.test'",
    "--show-suites ., 0, s - 3 tests",
    "--show-used-features ., 0, absent",
    "--completion, 0, --filter-out",
    "--completion, 0, _picocli_jlit_merge",
    "--help, 0, Joins the -o files",
    "--help, 0, --keep-going",
  })
  void anOptionDoesItsJob(String args, int status, String shown) {
    Output output = suite.jlit(args.split(" ", -1));
    assertThat(output.out()).contains(shown);
    assertThat(output.status()).isEqualTo(status);
  }

  @Test
  void shardsAreDealtByNameWhateverTimesWereRecorded() {
    suite.write(".lit_test_times.txt", "-9.0 pass.test");
    suite.variable("LIT_NUM_SHARDS", "2").variable("LIT_RUN_SHARD", "2");
    assertThat(suite.jlit(".").out()).contains("1 of 3 tests", "PASS: s :: pass.test");
  }

  @Test
  void aFileOfArgumentsMayHaveAByteOrderMarkAndStrayBlanks() {
    suite
        .write("args", "\uFEFF--filter \r", "", "  pass\t", "# a comment", "@more")
        .write("more", ".");
    assertThat(suite.jlit("@args").out()).contains("1 of 3 tests", "PASS: s :: pass.test");
    assertThat(suite.write("more", "@args").jlit("@args").err()).contains("@args includes itself");
  }

  @Test
  void aVariableRunsATestDespiteItsUnsupportedLine() {
    suite.write("off.test", "UNSUPPORTED: true", "RUN: false");
    suite.variable("LIT_UNSUPPORTED_NOT", "other.test;s :: off.test");
    assertThat(suite.jlit("off.test").out()).contains("FAIL: s :: off.test");
  }

  @Test
  void usedFeaturesIncludePatternsAndThoseOfATestWithoutRunLines() {
    suite.write("bare.test", "REQUIRES: arch={{sm.*}} && zlib");
    assertThat(suite.jlit("--show-used-features", "bare.test").out())
        .isEqualTo("arch={{sm.*}} zlib\n");
  }

  @Test
  void aToolsColourEndsBeforeTheFrameOfTheLog() {
    suite.write("red.test", "RUN: printf '\\033[31mone\\ntwo'");
    assertThat(suite.jlit("-a", "red.test").out())
        .contains("one\n\u001b[0m# | \u001b[31mtwo\n\u001b[0m# `");
  }

  @Test
  void theListOfSlowTestsHasTheLengthAskedFor() {
    assertThat(suite.jlit("--time-tests=1", ".").out()).containsOnlyOnce("s: s :: ");
  }

  @Test
  void failedOrFlakyAlsoShowsATestThatNeededARetry() {
    suite.write("flaky.test", "ALLOW_RETRIES: 1", "RUN: cat %t || (touch %t; false)");
    assertThat(suite.jlit("--print-result-after", "failed-or-flaky", ".").out())
        .contains("FLAKYPASS: s :: flaky.test", "FAIL: s :: fail.test")
        .doesNotContain("PASS: s :: pass.test");
  }

  @Test
  void uniqueNamesKeepTheReportsOfEarlierRuns() {
    suite.write("r.xml", "earlier");
    for (int run = 0; run < 2; run++) {
      suite.jlit("--xunit-xml-output=r.xml", "--use-unique-output-file-name", "pass.test");
    }
    assertThat(suite.read("r.xml")).startsWith("earlier");
    assertThat(suite.path("").toFile().list())
        .filteredOn(name -> name.matches("r\\.\\w+\\.xml"))
        .hasSize(2);
  }

  @Test
  void filterFailedRunsWhatFailedLastTime() {
    suite.jlit(".");
    assertThat(suite.jlit("--filter-failed", ".").out()).contains("1 of 3 tests", "fail.test");
  }

  @Test
  void aRunThatIsOutOfTimeFailsEvenIfFailuresAreIgnored() {
    suite.write("slow.test", "RUN: sleep 600");
    Output output = suite.jlit("--max-time=1", "--ignore-fail", "slow.test");
    assertThat(output.status()).isEqualTo(1);
    assertThat(output.out()).contains("Skipped: 1");
  }

  @Test
  void valgrindFailsAProgramThatLeaks() {
    Tools.require("valgrind");
    Tools.require("cc");
    suite.write("leak.c", "#include <stdlib.h>", "int main() { return !malloc(8); }");
    suite.write("build.test", "RUN: cc leak.c -o leak").write("leak.test", "RUN: ./leak");
    assertThat(suite.jlit("build.test").status()).isZero();
    assertThat(suite.jlit("--vg", "leak.test").status()).isZero();
    assertThat(suite.jlit("-v", "--vg", "--vg-leak", "leak.test").out()).contains("Exit Code: 123");
  }

  @Test
  void aSubcommandThatIsAlsoAPathIsRefused() {
    suite.write("init/a.test", "RUN: true");
    Output output = suite.jlit("init");
    assertThat(output.status()).isEqualTo(2);
    assertThat(output.err()).contains("./init", "--init");
    assertThat(suite.jlit("./init").status()).isZero();
  }

  @Test
  void aTerminalGetsColourAndProgressUnlessTheyAreTurnedOff() {
    suite.variable("JAVA_TOOL_OPTIONS", "-Djlit.terminal=true").variable("TERM", "xterm");
    assertThat(suite.variable("NO_COLOR", "").jlit(".").out()).contains("\u001b[31mFAIL", "left");
    assertThat(suite.variable("NO_COLOR", "1").jlit("--no-progress-bar", ".").out())
        .doesNotContain("\u001b");
  }
}
