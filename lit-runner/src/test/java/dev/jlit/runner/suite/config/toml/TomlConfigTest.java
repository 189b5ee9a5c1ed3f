package dev.jlit.runner.suite.config.toml;

import static dev.jlit.runner.suite.discovery.SuiteFolder.substitute;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.jlit.runner.suite.config.Config;
import dev.jlit.runner.suite.config.ScriptSettings;
import dev.jlit.runner.suite.discovery.Discovered;
import dev.jlit.runner.suite.discovery.InSuiteFolder;
import dev.jlit.runner.support.Message.Level;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TomlConfigTest extends InSuiteFolder {
  @Test
  void anEmptyFileGivesTheDefaults() {
    suite.write("lit.toml", "");
    Config config = suite.config(".");
    assertThat(config.strict()).isTrue();
    assertThat(config.pipefail()).isTrue();
    assertThat(config.parallelRuns()).isFalse();
    assertThat(config.timeoutSeconds()).isZero();
    assertThat(config.unsupported()).isNull();
    assertThat(config.environment()).containsOnlyKeys("PATH", "LLVM_DISABLE_CRASH_REPORT");
  }

  @Test
  void everySettingReachesTheTests() {
    suite.write(
        "lit.toml",
        """
      name = "all"
      exec_root = "../build/%{flavour}"
      timeout = 9
      retries = 2
      max_parallel = 1
      recursive_expansion_limit = 4
      pipefail = false
      external_shell = true
      parallel_runs = true
      strict = false
      [matrix]
      flavour = ["debug", "release"]
      """);
    Config config = suite.config(".");
    Discovered found = suite.discover(".");
    assertThat(found.suites().get(0).execRoot())
        .isEqualTo(suite.root.resolveSibling("build/debug"));
    assertThat(found.parallelismGroups())
        .containsExactly(entry(found.tests().get(0).parallelismGroup(), 1));
    assertThat(List.of(config.timeoutSeconds(), config.retries(), config.recursiveExpansionLimit()))
        .containsExactly(9, 2, 4);
    assertThat(List.of(config.pipefail(), config.parallelRuns(), config.strict()))
        .containsExactly(false, true, false);
    assertThat(config.script()).isEqualTo(new ScriptSettings(true, List.of(), List.of()));
    assertThat(config.matrix()).containsExactly(entry("flavour", List.of("debug", "release")));
  }

  @Test
  void theCommandLineOverridesTheTimeoutEvenWithNone() {
    suite.write("lit.toml", "timeout = 9");
    suite.options = builder -> builder.timeoutSeconds(0);
    assertThat(suite.config(".").timeoutSeconds()).isZero();
  }

  @Test
  void theEnvironmentIsFilteredThenExtended() {
    suite.environment.putAll(
        Map.of("SECRET", "s", "ROCM_PATH", "/r", "CUDA_A", "a", "HOME", "/h", "TERM", "t"));
    suite.write(
        "lit.toml",
        """
      pass_environment = ["ROCM_PATH", "CUDA_*", "UNSET"]
      path = ["bin"]
      [environment]
      DATA = "%{suite-root}/data"
      HOME = false
      MISSING = "%absent"
      [tools.absent]
      optional = true
      """);
    Map<String, String> environment = suite.config(".").environment();
    assertThat(environment)
        .containsOnlyKeys(
            "PATH", "LLVM_DISABLE_CRASH_REPORT", "ROCM_PATH", "CUDA_A", "TERM", "DATA");
    assertThat(environment.get("DATA")).isEqualTo(suite.root + "/data");
    assertThat(environment.get("PATH")).isEqualTo(suite.root + "/bin:" + System.getenv("PATH"));
  }

  @Test
  void substitutionsArePlainTextInOrderAndCanUseParams() {
    suite.write(
        "lit.toml",
        """
      [params]
      arch = "sm_75"
      level = "2"
      [substitutions]
      "%z" = "%a.b -O%{level}"
      "%a.b" = '--arch=%{arch} \\1$0'
      """);
    suite.params.put("arch", "sm_90");
    assertThat(substitute(suite.config("."), "%z %axb")).isEqualTo("--arch=sm_90 \\1$0 -O2 %axb");
  }

  @Test
  void aMisspeltParamGetsAWarning() {
    suite.write("lit.toml", "[params]\narch = 'a'");
    suite.params.putAll(Map.of("acrh", "b", "unrelated", "c"));
    suite.config(".");
    assertThat(suite.said(Level.WARNING))
        .singleElement()
        .asString()
        .contains("-Dacrh", "did you mean -Darch?");
  }

  @Test
  void aLocalConfigOverridesAndBuildsOnTheSuites() {
    suite.write(
        "lit.toml",
        "timeout = 5\nretries = 1\n[features]\na = true\nb = true\n[substitutions]\n'%x' = 'X'\n'%y' = 'Y'");
    suite.write(
        "d/lit.local.toml", "timeout = 6\n[features]\nb = false\n[substitutions]\n'%y' = '%x!'");
    Config local = suite.config("d/deeper");
    assertThat(List.of(local.timeoutSeconds(), local.retries())).containsExactly(6, 1);
    assertThat(local.features()).contains("a").doesNotContain("b");
    assertThat(local.declaredFeatures()).contains("a", "b");
    assertThat(substitute(local, "%x %y")).isEqualTo("X X!");
    assertThat(substitute(suite.config("."), "%x %y")).isEqualTo("X Y");
  }

  @Test
  void probesDecideFeatures() {
    suite.program("bin/gpus", "echo gfx90a; exit $1");
    suite.write(
        "lit.toml",
        """
      path = ["bin"]
      [tools.gpus]
      version_args = []
      [tools.absent]
      optional = true
      [features]
      passes = { probe = "%gpus 0" }
      fails = { probe = "gpus 1" }
      unknown = { probe = "no-such-program" }
      lacks-tool = { probe = "sh -c : %absent" }
      mi200 = { probe = ["gpus", "0"], matches = "gfx90[a-c]" }
      mi300 = { probe = ["gpus", "0"], matches = "gfx94" }
      both = { requires = ["passes", "mi200"] }
      """);
    assertThat(suite.config(".").features())
        .filteredOn(f -> !f.startsWith("system-"))
        .containsExactlyInAnyOrder("gpus", "passes", "mi200", "both");
  }

  @Test
  void probesRunSideBySide() {
    suite.program(
        "meet", "touch $1; for i in $(seq 500); do [ -e $2 ] && exit; sleep 0.02; done; exit 1");
    suite.write(
        "lit.toml", "[features]\na = { probe = './meet a b' }\nb = { probe = './meet b a' }");
    assertThat(suite.config(".").features()).contains("a", "b");
  }

  @Test
  void aFolderIsUnsupportedWithAReason() {
    suite.program("bin/cc1", "echo cc1 version 3.25.1");
    suite.write(
        "lit.toml",
        "path = ['bin']\nrequires = ['cc1-3.9+', 'cc1-3.25']\n[tools.cc1]\n[tools.absent]\noptional = true");
    suite.write("a/lit.local.toml", "requires = ['absent']");
    suite.write("b/lit.local.toml", "requires = ['cc1-3.28+']");
    suite.write("c/lit.local.toml", "unsupported = ['absent', 'cc1-3']");
    suite.write("d/lit.local.toml", "unsupported = true");
    assertThat(suite.config(".").unsupported()).isNull();
    assertThat(suite.config("a").unsupported())
        .isEqualTo("This folder requires absent, but absent was not found");
    assertThat(suite.config("b").unsupported()).contains("requires cc1-3.28+", "is version 3.25.1");
    assertThat(suite.config("c").unsupported()).isEqualTo("This folder is unsupported with cc1-3");
    assertThat(suite.config("d").unsupported()).isEqualTo("This folder is marked unsupported");
  }
}
