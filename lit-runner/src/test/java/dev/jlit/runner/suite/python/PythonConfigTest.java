package dev.jlit.runner.suite.python;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.suite.config.Config;
import dev.jlit.runner.suite.config.ScriptSettings;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.suite.discovery.Discovered;
import dev.jlit.runner.suite.discovery.Discovery;
import dev.jlit.runner.suite.discovery.InSuiteFolder;
import dev.jlit.runner.suite.format.RefusedFormat;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.support.Message.Level;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PythonConfigTest extends InSuiteFolder {
  @Test
  void settingsReachTheTests() {
    suite.python(
        "lit.cfg.py",
        """
      config.test_format = lit.formats.ShTest(True, [('%e', 'E')], preamble_commands=['cd %S'])
      config.available_features.add(lit_config.substitute('%(gpu)s'))
      config.limit_to_features.add('only')
      config.environment['NEW'] = 'größe'
      config.pipefail = False
      config.recursiveExpansionLimit = 3
      config.test_retry_attempts = 2
      lit_config.maxIndividualTestTime = 7
      """);
    suite.params.put("gpu", "gfx90a");
    suite.environment.putAll(Map.of("SECRET", "s", "TMPDIR", "/t"));
    Config config = suite.config(".");
    ScriptSettings format = config.script();
    assertThat(format.external()).isTrue();
    assertThat(format.preamble()).containsExactly("cd %S");
    assertThat(format.extraSubstitutions().get(0).apply("%e")).isEqualTo("E");
    assertThat(config.features()).containsExactly("gfx90a");
    assertThat(config.limitToFeatures()).containsExactly("only");
    assertThat(config.environment())
        .containsOnlyKeys("PATH", "TMPDIR", "NEW", "LLVM_DISABLE_CRASH_REPORT")
        .containsEntry("NEW", "größe");
    assertThat(List.of(config.pipefail(), config.strict())).containsOnly(false);
    assertThat(List.of(config.recursiveExpansionLimit(), config.retries(), config.timeoutSeconds()))
        .containsExactly(3, 2, 7);
  }

  @Test
  void aLocalConfigChangesACopy() {
    suite.python("lit.cfg", "config.targets = ['X86']");
    suite.write(
        "arm/lit.local.cfg",
        "config.unsupported = 'ARM' not in config.root.targets\nconfig.targets.append('ARM')");
    suite.write(
        "later/lit.local.cfg",
        "config.suffixes.add('.ll')\nconfig.available_features.update(config.targets)\nassert config.parent is None");
    suite.tests("a.t", "a.ll", "arm/b.t", "later/c.ll");
    List<TestCase> tests = suite.discover(".").tests();
    assertThat(tests).extracting(TestCase::path).containsExactly("a.t", "arm/b.t", "later/c.ll");
    assertThat(tests)
        .extracting(test -> test.config().unsupported())
        .containsExactly(null, "Test is unsupported", null);
    assertThat(tests.get(2).config().features()).containsExactly("X86");
  }

  @Test
  void aConfigMayPrintAndReadWithoutUpsettingTheBridge() {
    suite.python(
        "lit.cfg",
        """
      print('{"error": "not a reply"}')
      lit_config.note('n')
      os.system('echo child >&2')
      assert sys.stdin.read() == ''
      lit_config.warning('w')
      """);
    suite.config(".");
    assertThat(suite.messages)
        .extracting(m -> m.level() + " " + suite.relative(m.text()))
        .containsExactly(
            "OUTPUT {\"error\": \"not a reply\"}\n",
            "NOTE lit.cfg:3: n",
            "OUTPUT child\n",
            "WARNING lit.cfg:6: w");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
    config.nope => lit.cfg:2: AttributeError: 'TestingConfig' object has no attribute 'nope'
    x = ( => lit.cfg:2: SyntaxError:
    import json; json.loads('') => lit.cfg:2: JSONDecodeError:
    sys.exit(0) => lit.cfg:2: the config called sys.exit(0)
    os._exit(0) => ended before it answered (exit status 0)
    lit_config.fatal('no GPU') => lit.cfg:2: no GPU
    lit_config.error('bad') => the config reported an error
    lit_config.load_config(config, 'gone.cfg') => lit.cfg:2: cannot read the config gone.cfg
    lit_config.substitute('%(p)s') => lit.cfg:2: the config needs the param 'p'
    lit_config.maxIndividualTestTime = '3' => lit.cfg:2: maxIndividualTestTime is a whole number
    lit_config.parallelism_groups['g'] = 0 => lit.cfg: ValueError: the parallelism group 'g'
    config.environment['N'] = 1 => lit.cfg: TypeError: config.environment['N'] is 1
    config.substitutions.append('%a') => lit.cfg: TypeError: a substitution is a
    import lit.TestRunner; lit.TestRunner._executeShCmd = 1 => lit.cfg:2: NotImplementedError:
    """)
  void aFailingConfigIsOneLine(String code, String error) {
    suite.python("lit.cfg", code);
    assertThat(suite.error()).contains(error).hasLineCount(1);
  }

  @Test
  void withoutPythonTheErrorNamesTheConfigThatNeedsIt() {
    suite.write("lit.cfg.py", "");
    suite.environment.put("PATH", "");
    assertThat(suite.error()).startsWith("lit.cfg.py: a Python config needs python3");
  }

  @Test
  void whatJlitCannotHonourIsSaid() {
    suite.python("lit.cfg", "lit_config.useValgrind = True");
    suite.write(
        "d/lit.local.cfg",
        """
      import lit.formats.googletest
      class Twice(lit.formats.googletest.GoogleTest):
          def execute(self, test, lit_config): pass
      config.test_format = Twice('.', 'Tests')
      """);
    suite.tests("d/b.t");
    assertThat(((RefusedFormat) suite.discover("d").tests().get(0).config().format()).reason())
        .contains("Twice.execute");
    assertThat(suite.said(Level.WARNING)).singleElement().asString().contains("useValgrind");
  }

  @Test
  void aTimeLimitStaysWithTheSuiteOrFolderThatSetIt() {
    suite.python("a/lit.cfg", "lit_config.maxIndividualTestTime = 7");
    suite.write("a/d/lit.local.cfg", "config.maxIndividualTestTime *= 2\nraise SystemExit\n1 / 0");
    suite.python("b/lit.cfg", "");
    suite.tests("a/a.t", "a/d/a.t", "b/a.t");
    assertThat(suite.discover("a", "b").tests())
        .extracting(test -> test.config().timeoutSeconds())
        .containsExactly(7, 14, 0);
  }

  @Test
  void aCachedCommandRunsOnceAndPassedVariablesReachTheTests() {
    suite.environment.put("SECRET", "s");
    suite.options = options -> options.passedVariables(List.of("SECRET"));
    suite.python(
        "lit.cfg",
        """
      run = lit_config.run_command_cached
      assert run(['sh', '-c', 'echo $$'], env={}) == run(['sh', '-c', 'echo $$'], env={})
      assert run(['false'], allow_failure=True) is None
      config.available_features.update(lit_config.pass_env)
      """);
    Config config = suite.config(".");
    assertThat(config.features()).containsExactly("SECRET");
    assertThat(config.environment()).containsEntry("SECRET", "s");
  }

  @Test
  void aParallelismGroupMayBeAFunction() {
    suite.python(
        "lit.cfg",
        """
      lit_config.parallelism_groups.update(gpu=1, free=None)
      config.parallelism_group = lambda test: 'gpu' if 'gpu' in test.path_in_suite[-1] else None
      """);
    suite.write("d/lit.local.cfg", "config.parallelism_group = 'free'");
    suite.tests("cpu.t", "gpu.t", "d/gpu.t");
    Discovered found = suite.discover(".");
    assertThat(found.tests())
        .extracting(TestCase::parallelismGroup)
        .containsExactly(null, "gpu", "free");
    assertThat(found.parallelismGroups()).containsExactly(entry("gpu", 1));
  }

  @Test
  void pythonIsGoneBeforeThePlainTestsRun() {
    suite.python("lit.cfg", "config.environment['PID'] = str(os.getpid())");
    String pid = suite.config(".").environment().get("PID");
    assertThat(ProcessHandle.of(Long.parseLong(pid))).isEmpty();
  }

  @Test
  void cancellingStopsAConfigThatHangs() {
    suite.write("lit.local.cfg", "import time; time.sleep(600)");
    suite.python("lit.cfg", "lit_config.note('loaded')");
    ProcessScope scope = new ProcessScope();
    assertThatThrownBy(
            () ->
                Discovery.discover(
                    List.of(suite.root),
                    suite.options(),
                    note -> new Thread(scope::cancel).start(),
                    scope))
        .isInstanceOf(JlitException.class);
  }

  @Test
  void aModuleInTheWorkingFolderDoesNotShadowPythonsOwn() {
    suite.write("json.py", "raise Exception");
    suite.python("lit.cfg", "");
    assertThat(suite.config(".").origin()).isEqualTo(Config.Origin.PYTHON);
  }
}
