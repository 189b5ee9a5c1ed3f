package dev.jlit.runner.suite.python;

import static dev.jlit.runner.result.ResultCode.FAIL;
import static dev.jlit.runner.result.ResultCode.FLAKYPASS;
import static dev.jlit.runner.result.ResultCode.PASS;
import static dev.jlit.runner.result.ResultCode.UNRESOLVED;
import static dev.jlit.runner.result.ResultCode.UNSUPPORTED;
import static dev.jlit.runner.result.ResultCode.XFAIL;
import static dev.jlit.runner.result.ResultCode.XPASS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.ci.store.ResultFile;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.TestResult;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PythonFormatTest {
  private static final String DERIVED =
      """
      class Derived(lit.formats.ShTest):
          def execute(self, test, lit_config):
              return super().execute(test, lit_config)
      config.test_format = Derived()
      """;

  private Workspace suite;

  @BeforeEach
  void makeSuite(@TempDir Path folder) {
    suite = new Workspace(folder.resolve("a b"));
  }

  /** A format whose {@code execute} has this body. */
  private void format(String body) {
    suite.withPython(
        "from lit import Test, TestRunner",
        "class Own(lit.formats.FileBasedTest):",
        "  def execute(self, test, lit_config):",
        body.indent(4),
        "config.test_format = Own()");
  }

  private List<TestResult> run() {
    return suite.run(suite.options()).tests();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "lit.Test.Test.getMissingRequiredFeatures = lambda self: []; FAIL",
        "lit.Test.Test.isFailure = lambda self: True; UNRESOLVED",
        "lit.Test.Test.setResult = lambda t, r: setattr(t, 'result', type(r)(lit.Test.FAIL)); FAIL",
        "lit.Test.UNSUPPORTED.isFailure = True; FAIL",
        "lit.BooleanExpression.BooleanExpression.evaluate = lambda *given: True; FAIL"
      })
  void whatAConfigReplacesInLitDecidesAPlainTestToo(String replacement, ResultCode code) {
    suite.withPython(replacement).write("a.test", "REQUIRES: gpu", "RUN: false");
    assertThat(run()).extracting(TestResult::code).containsExactly(code);
  }

  @Test
  void replacingAMethodThatIsNeverCalledIsRefused() {
    suite.withPython("lit.Test.Test.getFilePath = lambda self: 'x'").write("a.test", "RUN: true");
    Workspace.Output output = suite.jlit(".");
    assertThat(output.err()).contains("jlit never calls lit.Test.Test.getFilePath");
    assertThat(output.status()).isEqualTo(2);
  }

  @Test
  void aTestTellsItsFeaturesAndItsNameForTheSummary() {
    format(
        """
        said = [*sorted(test.getUsedFeatures()), test.getSummaryName(False), test.getSummaryName(True)]
        return Test.Result(Test.FAIL, ';'.join(said))""");
    suite.write("a.test", "REQUIRES: a && !b{{.*}}", "UNSUPPORTED: c", "XFAIL: *");
    assertThat(suite.runOne().note()).isEqualTo("a;b{{.*}};c;s :: a.test;a.test");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", DERIVED})
  void anUnmetRequirementHidesAMisplacedStarButNoOtherFault(String format) {
    suite.withPython(format);
    suite.write("a.test", "UNSUPPORTED: *", "REQUIRES: absent", "RUN: true");
    suite.write("b.test", "UNSUPPORTED: *", "RUN: true");
    suite.write("c.test", "REQUIRES: absent", "UNSUPPORTED: a &&", "RUN: true");
    assertThat(run())
        .extracting(TestResult::code)
        .containsExactly(UNSUPPORTED, UNRESOLVED, UNRESOLVED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", DERIVED})
  void aCompiledPatternSubstitutesWithItsFlags(String format) {
    suite.withPython(
        "import re",
        "config.substitutions.append((re.compile(r'\\b GREET \\b # it', re.I | re.X), 'echo hi'))",
        format);
    suite.write("a.test", "RUN: greet greeting | grep 'hi greeting'");
    assertThat(suite.runOne().code()).isEqualTo(PASS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", DERIVED})
  void aConfigSeesTheUsersTemporaryFolderAndATestTheRuns(String format) {
    suite.withPython(
        "open('seen', 'w').write(str([config.environment, os.environ]))",
        "assert config.environment['TEMP'] == 'users'",
        "config.environment['TMP'] = 'own'",
        format);
    suite.variable("TEMP", "users").variable("TMPDIR", "");
    suite.write("a.test", "RUN: env | grep -cE '^(TMPDIR|TEMP)=.*lit-tmp-|^TMP=own' | grep 3");
    assertThat(suite.jlit(".").out()).contains("Passed: 1");
    String seen = suite.read("seen");
    suite.jlit(".");
    assertThat(suite.read("seen").equals(seen)).as("the same in each run").isTrue();
  }

  @Test
  void twoTestsWithOnePathAreRefusedButOneTestMayBeNamedTwice() {
    suite.write("a.test", "RUN: true").write("sub/data.txt").withPython(DERIVED);
    assertThat(suite.jlit(".", "a.test", ".").out()).contains("Passed: 1");

    String lister =
        """
        class Lister(lit.formats.ShTest):
            def getTestsInDirectory(self, suite, path, lit_config, config):
                test = lit.Test.Test(suite, ('a.test',), config)
                test.listed_in = path
                yield test
        config.test_format = Lister()
        """;
    Workspace.Output twoFolders = suite.withPython(lister).jlit(".");
    assertThat(twoFolders.err()).contains("two tests of one file have the name");
    assertThat(twoFolders.status()).isEqualTo(2);

    Workspace.Output twoFormats =
        suite.withPython().write("sub/lit.local.cfg", "import lit", lister).jlit(".");
    assertThat(twoFormats.err()).contains("a.test: two test formats each list a test");
    assertThat(twoFormats.status()).isEqualTo(2);
  }

  @Test
  void aFileThatTwoSuitesShareIsATestOfEach() {
    suite.write("tests/a.test", "RUN: true");
    for (String name : List.of("one", "two")) {
      new Workspace(suite.path(name))
          .withPython(
              "config.name = '" + name + "'",
              "config.test_source_root = config.test_exec_root = r'" + suite.path("tests") + "'");
    }
    assertThat(suite.jlit("one", "two").out()).contains("PASS: one :: a", "PASS: two :: a");
  }

  @Test
  void aSubclassOfShTestGivesTheVerdictsLogsAndCausesOfThePlainOne() {
    suite
        .write("a.test", "DEFINE: %{w} = x", "RUN: echo %{w} %%s > %t", "RUN: test -f %s -a -f %t")
        .write("b.test", "RUN: echo one | FileCheck %s", "CHECK: two")
        .write("c.test", "XFAIL: *", "RUN: false")
        .write("d.test", "XFAIL: *", "RUN: true")
        .write("e.test", "XFAIL: *", "RUN: no-such-tool")
        .write("f.test", "REQUIRES: {{gp.}} && !x", "RUN: false")
        .write("g.test", "", "RUN: true \\")
        .write("h.test", "ALLOW_RETRIES: 1", "RUN: test -f %t || not touch %t")
        .write("i.test", "RUN: %if x %{ false %} %else %{ true %}");
    suite.withPython();
    List<TestResult> plain = run();
    suite.withPython(DERIVED);
    List<TestResult> derived = run();
    assertThat(derived)
        .extracting(TestResult::code)
        .containsExactly(
            PASS, FAIL, XFAIL, XPASS, UNRESOLVED, UNSUPPORTED, UNRESOLVED, FLAKYPASS, PASS);
    for (int i = 0; i < plain.size(); i++) {
      assertThat(derived.get(i).log()).isEqualTo(plain.get(i).log());
      assertThat(derived.get(i).diagnosis().causes()).isEqualTo(plain.get(i).diagnosis().causes());
    }
  }

  @Test
  void aFormatListsItsOwnTestsAndEachGetsAFreshConfig() {
    suite.withPython(
        """
        class Made(lit.formats.TestFormat):
            def getTestsInDirectory(self, suite, path, lit_config, config):
                for word in ('x', 'y'):
                    test = lit.Test.Test(suite, (*path, word), config)
                    test.word = word
                    yield test
            def execute(self, test, lit_config):
                test.config.substitutions.append(test.word)
                return lit.Test.FAIL, str(test.config.substitutions)
        config.test_format = Made()
        """);
    assertThat(suite.run(suite.options().workers(1)).tests())
        .extracting(test -> test.id().path() + " " + test.log())
        .containsExactly("x ['x']", "y ['y']");
  }

  @Test
  void aFormatReadsKeywordsOfItsOwnAndLabelsItsCommands() {
    format(
        """
        Parser, Kind = TestRunner.IntegratedTestKeywordParser, TestRunner.ParserKind
        flags, setup = [], Parser('SETUP:', Kind.COMMAND)
        steps = TestRunner.parseIntegratedTestScript(
            test, [Parser('FLAGS(ü):', Kind.SPACE_LIST, initial_value=flags), setup], False)
        folder, base = TestRunner.getTempPaths(test)
        rules = TestRunner.getDefaultSubstitutions(test, folder, base) + [('%f', ','.join(flags))]
        script = [*setup.getValue(), '%dbg(BUILT WITH) echo %f', *steps]
        script = TestRunner.applySubstitutions(script, rules)
        return TestRunner._runShTest(test, lit_config, False, script, base)
        """);
    suite.write("a.test", "FLAGS(ü): -a -b", "SETUP: echo \\", "SETUP: up", "END.", "RUN: false");
    TestResult test = suite.runOne();
    assertThat(test.code()).isEqualTo(PASS);
    assertThat(test.log()).contains("# | up\n", "# BUILT WITH\necho -a,-b\n");
  }

  @Test
  void aFormatsOwnCommandIsNotCalledAPreamble() {
    format("return TestRunner._runShTest(test, lit_config, False, ['false'], test.getExecPath())");
    suite.write("a.test", "");
    TestResult test = suite.runOne();
    assertThat(test.log() + test.diagnosis().causes().get(0).text())
        .contains("# command of the test format", "the suite's command")
        .doesNotContain("preamble");
  }

  @Test
  void aConfigRunsScriptsAndGetsAllTheirOutputInFourOrFiveItems() {
    suite.withPython(
        """
        from lit.TestRunner import executeScript, executeScriptInternal
        test = lit.Test.Test(lit.Test.TestSuite('p', '.', '.', config), ('p',), config)
        out, err, status, late = executeScriptInternal(
            test, lit_config, 'p', ['seq 200000', 'sh -c "echo e >&2; exit 3"'], '.', debug=False)
        assert (out.split(), err, status) == ([str(n + 1) for n in range(200000)], 'e\\n', 3)
        out, err, status, late, updated = executeScript(test, lit_config, 'p', ['echo $((1+1))'], None)
        assert (out, status) == ('2\\n', 0)
        """);
    suite.write("a.test", "RUN: true");
    assertThat(suite.runOne().code()).isEqualTo(PASS);
  }

  @Test
  void aFormatCannotMakeASuccessOfACommandThatNeverRan() {
    format(
        """
        result = TestRunner.executeShTest(test, lit_config, False)
        return Test.PASS if result.code is Test.FAIL else Test.FAIL, ''
        """);
    suite.write("a.test", "RUN: false").write("b.test", "RUN: no-such-tool");
    assertThat(run()).extracting(TestResult::code).containsExactly(PASS, UNRESOLVED);
  }

  @Test
  void replacingAStepOfTheRunnerReachesAPlainShTest() {
    suite.withPython(
        "usual = lit.TestRunner.getDefaultSubstitutions",
        "lit.TestRunner.getDefaultSubstitutions = lambda *a, **k: [('false', ':'), *usual(*a, **k)]");
    suite.write("a.test", "RUN: false");
    assertThat(suite.runOne().code()).isEqualTo(PASS);
  }

  @Test
  void aSubclassOfBooleanExpressionOverridesARule() {
    format(
        """
        class Upper(lit.BooleanExpression.BooleanExpression):
            def parseMATCH(self):
                self.token = self.token.upper()
                super().parseMATCH()
        return Test.PASS, str([Upper(e, {'A'}).parseAll() for e in ('a && !(b || c)', 'b || !{{.}}')])
        """);
    suite.write("a.test", "");
    assertThat(suite.runOne().log()).isEqualTo("[True, False]");
  }

  @Test
  void metricsAndOwnCodesReachTheConsoleAndSurviveTheResultFile() {
    format(
        """
        result = Test.Result(Test.ResultCode('SLOW', 'Too Slow', True), 'it crawls')
        result.addMetric('time', Test.toMetricValue(1.23456))
        result.addMetric('odd', Test.toMetricValue(float('nan')))
        part = Test.Result(Test.PASS)
        part.addMetric('size', Test.toMetricValue(7))
        result.addMicroResult('loop', part)
        return result
        """);
    suite.write("a.test", "");
    Workspace.Output output = suite.jlit(".", "-o", "r.json");
    assertThat(output.status()).isEqualTo(1);
    assertThat(output.out())
        .contains("SLOW: s :: a.test", "it crawls", "time: 1.2346", "*** MICRO-TEST: loop")
        .contains("Too Slow Tests (1):", "Too Slow: 1 (100.00%)");
    assertThat(suite.read("r.json"))
        .contains("\"code\": \"SLOW\"", "\"time\": 1.23456", "\"s :: a.test:loop\"");
    assertThat(ResultFile.read(suite.path("r.json")).tests())
        .singleElement()
        .satisfies(
            test -> {
              assertThat(test.codeName()).isEqualTo("SLOW");
              assertThat(test.extras().microResults().get(0).extras().metrics())
                  .containsKey("size");
            });
  }

  @Test
  void theConfigsUpdatersComeFirstAndTheirWorkIsTried() {
    suite.withPython(
        """
        def mend(result, test, commands):
            assert result.code is lit.Test.FAIL and 'Exit Code' in result.output
            if commands == ['false']:
                with open(test.getFilePath(), 'w') as file:
                    file.write('RUN: true\\n')
            return None if 'diff' in commands[-1] else 'mended'
        lit_config.test_updaters.append(mend)
        """);
    suite.write("a.test", "RUN: false").write("b.test", "RUN: not true");
    suite.write("c.test", "RUN: echo new > %t", "RUN: diff %S/gold %t").write("gold", "old");
    assertThat(suite.jlit(".", "--update-tests").out())
        .contains("\nUPDATED: s :: a.test\nmended", "NOT UPDATED: s :: b.test");
    assertThat(suite.read("a.test") + suite.read("gold")).isEqualTo("RUN: true\nnew\n");
  }

  @Test
  void theLogShowsAsMuchOfAStreamAsOutputLimitSays() {
    suite.withToml().write("a.test", "RUN: seq 11 99");
    TestResult test = suite.run(suite.options().param("output_limit", "6")).tests().get(0);
    assertThat(test.log()).contains("# | 12\n", "data was truncated").doesNotContain("# | 13");
  }
}
