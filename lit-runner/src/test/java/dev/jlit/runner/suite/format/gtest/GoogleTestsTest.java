package dev.jlit.runner.suite.format.gtest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Tools;
import dev.jlit.runner.Workspace;
import dev.jlit.runner.Workspace.Output;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.run.RunOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GoogleTestsTest {
  private static final String SOURCE =
      """
      #include <gtest/gtest.h>
      #include <unistd.h>
      static bool asked(const std::string &what) { return what == getenv("DO"); }
      TEST(A, Pass) { puts("quiet when passing"); }
      TEST(A, Skip) { GTEST_SKIP(); }
      TEST(A, DISABLED_Off) { FAIL(); }
      TEST(B, Asked) {
        if (asked("fail")) { puts("printed first"); EXPECT_EQ(1, 2) << "the reason"; }
        if (asked("fail twice")) { ADD_FAILURE(); atexit([] { _exit(3); }); }
        if (asked("crash")) abort();
        if (asked("quit")) exit(0);
        if (asked("fail at exit")) atexit([] { _exit(3); });
        if (asked("hang")) sleep(600);
      }
      struct P : testing::TestWithParam<int> {};
      TEST_P(P, Each) {}
      INSTANTIATE_TEST_SUITE_P(I, P, testing::Values(1, 2));
      """;

  @TempDir static Path built;

  private Workspace suite;

  @BeforeAll
  static void compile() throws IOException {
    Tools.requireFile("/usr/include/gtest/gtest.h");
    Files.writeString(built.resolve("t.cc"), SOURCE);
    List<String> argv =
        List.of(
            Tools.require("g++").toString(),
            "t.cc",
            "-lgtest",
            "-lgtest_main",
            "-pthread",
            "-o",
            "t");
    Programs.Captured compiler = Programs.capture(argv, built, System.getenv(), new ProcessScope());
    assertThat(compiler.status()).as(compiler.stderr()).isZero();
  }

  @BeforeEach
  void makeSuite(@TempDir Path folder) throws IOException {
    suite = new Workspace(folder.resolve("unit & 'test' suite"));
    suite.withPython(
        "config.test_format = lit.formats.GoogleTest('.', 'Tests', lit_config.params.get('under', []))",
        "config.environment['DO'] = lit_config.params.get('do', '')");
    Files.copy(built.resolve("t"), suite.path("FooTests"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void reportsListTheSingleTests(boolean sharding) {
    RunResult run = suite.run(suite.options().gtestSharding(sharding));
    assertThat(verdicts(run))
        .containsExactlyInAnyOrder(
            "PASS ./FooTests/A/Pass",
            "SKIPPED ./FooTests/A/Skip",
            "PASS ./FooTests/B/Asked",
            "PASS ./FooTests/I/P/Each/0",
            "PASS ./FooTests/I/P/Each/1");
  }

  @Test
  void aTestThatSkipsItselfDoesNotFailTheRun() {
    assertThat(suite.jlit("FooTests").status()).isZero();
  }

  @Test
  void aFailureShowsItsOwnOutputAndHowToRerunIt() {
    List<TestResult> failures = failures(suite.run(suite.options().param("do", "fail")));
    assertThat(failures).extracting(test -> test.id().path()).containsExactly("./FooTests/B/Asked");
    assertThat(failures.get(0).log())
        .contains("--gtest_filter=B.Asked", "printed first", "the reason")
        .doesNotContain("quiet when passing");
  }

  @ParameterizedTest
  @ValueSource(strings = {"crash", "quit", "fail at exit"})
  void aProgramThatEndsBadlyFails(String how) {
    assertThat(failures(suite.run(suite.options().param("do", how))))
        .singleElement()
        .satisfies(shard -> assertThat(shard.log()).contains("[ RUN      ] B.Asked", "exit: "));
  }

  @Test
  void aProgramThatHangsTimesOut() {
    RunResult run = suite.run(suite.options().param("do", "hang").timeoutSeconds(1));
    assertThat(failures(run)).extracting(TestResult::code).contains(ResultCode.TIMEOUT);
  }

  @Test
  void googleTestsOwnFilterHoldsAloneAndBesideOurs() {
    RunOptions options = suite.variable("GTEST_FILTER", "A.P?ss:B.*-*.Asked").options();
    assertThat(verdicts(suite.run(options)))
        .filteredOn(verdict -> !verdict.startsWith("EXCLUDED"))
        .containsExactly("PASS ./FooTests/A/Pass");
    options.selection().filterOut("Each");
    assertThat(verdicts(suite.run(options)))
        .filteredOn(verdict -> !verdict.startsWith("EXCLUDED"))
        .containsExactly("PASS ./FooTests/A/Pass");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void filtersPickSingleTestsAndTheOthersAreExcluded(boolean sharding) {
    RunOptions options = suite.options().param("do", "crash").gtestSharding(sharding);
    options
        .selection()
        .filterOut("B/Asked|Each/0")
        .declareUnsupported(List.of("./FooTests/A/Skip"));
    assertThat(verdicts(suite.run(options)))
        .contains(
            "PASS ./FooTests/A/Pass", "UNSUPPORTED ./FooTests/A/Skip", "PASS ./FooTests/I/P/Each/1")
        .filteredOn(verdict -> !verdict.startsWith("EXCLUDED"))
        .hasSize(3);
  }

  @Test
  void theRerunCommandRunsOnlyTheFailedTest() {
    String filter = "--filter=^s :: \\./FooTests/B/Asked$";
    assertThat(suite.jlit("-Ddo=fail", ".").out()).contains("'" + filter + "' .");
    assertThat(suite.jlit("-Ddo=fail", filter, ".").out())
        .contains("Failed")
        .doesNotContain("Passed");
  }

  @ParameterizedTest
  @CsvSource({"fail, XFAIL, false", "nothing, XPASS, true", "fail twice, XFAIL, true"})
  void aSingleTestCanBeExpectedToFail(String how, ResultCode code, boolean runFails) {
    RunOptions options = suite.options().param("do", how);
    options.selection().expectToFail(List.of("s :: ./FooTests/B/Asked"));
    RunResult run = suite.run(options);
    assertThat(verdicts(run)).contains(code + " ./FooTests/B/Asked", "PASS ./FooTests/A/Pass");
    assertThat(run.hasFailures()).isEqualTo(runFails);
  }

  @Test
  void aRandomOrderShufflesTheProgramAndNamesTheSeed() {
    assertThat(suite.jlit("-v", "-Ddo=fail", "--order=random", ".").out())
        .contains("GTEST_SHUFFLE=1", "GTEST_RANDOM_SEED=");
  }

  @ParameterizedTest
  @CsvSource({"1, 8, 1", "5, 2, 2", "5, 4, 5", "100, 8, 13", "1025, 1, 3"})
  void thereAreAsManyShardsAsUnderLit(int tests, int cores, int shards) {
    assertThat(ProgramShard.countFor(tests, cores)).isEqualTo(shards);
  }

  @Test
  void aDamagedReportIsNamedAndIsNoExpectedFailure() {
    script(
        "CutTests",
        "case $1 in --gtest_list*) printf 'S.\\n  T\\n';; *) echo '{\"testsuites\": [' >\"${GTEST_OUTPUT#json:}\";; esac");
    Output output = suite.jlit("--xfail=./CutTests/0/1", ".");
    assertThat(output.out()).contains("UNRESOLVED: s :: ./CutTests/0/1", ".json is damaged");
  }

  @Test
  void runUnderGoesBeforeTheProgram() {
    RunResult run = suite.run(suite.options().param("under", "env DO=fail"));
    assertThat(verdicts(run)).contains("FAIL ./FooTests/B/Asked");
  }

  @Test
  void aProgramThatWillNotListOrReportsNothingFails() {
    script("BrokenTests", "echo missing library; exit 1");
    script(
        "EmptyTests",
        "case $1 in --gtest_list*) printf 'S.\\n  T\\n';; *) echo '{\"testsuites\": []}' >\"${GTEST_OUTPUT#json:}\";; esac");
    List<TestResult> failures = failures(suite.run(suite.options()));
    assertThat(failures)
        .extracting(test -> test.id().path())
        .containsExactly("./BrokenTests/failed_to_discover_tests_from_gtest", "./EmptyTests/0/1");
    assertThat(failures.get(0).log()).contains("missing library");
  }

  private void script(String name, String text) {
    suite.write(name, "#!/bin/sh", text).path(name).toFile().setExecutable(true);
  }

  private static List<String> verdicts(RunResult run) {
    return run.tests().stream().map(test -> test.code() + " " + test.id().path()).toList();
  }

  private static List<TestResult> failures(RunResult run) {
    return run.tests().stream().filter(test -> test.code().isFailure()).toList();
  }
}
