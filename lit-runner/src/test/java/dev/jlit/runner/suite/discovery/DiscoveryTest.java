package dev.jlit.runner.suite.discovery;

import static dev.jlit.runner.suite.discovery.SuiteFolder.substitute;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jlit.runner.Tools;
import dev.jlit.runner.suite.config.Config;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.support.Message.Level;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiscoveryTest extends InSuiteFolder {
  @Test
  void takesFilesBySuffixAndSkipsExcludedHiddenAndOutput() {
    suite.python("lit.cfg.py", "config.excludes = ['ex', 'e.t']");
    suite.tests(
        "a.t", "e.t", ".h.t", "b.u", "ex/z.t", "Output/o.t", ".git/g.t", ".hid/h.t", "dir.t/i.t");
    assertThat(suite.names(".")).containsExactly("py :: a.t", "py :: .hid/h.t", "py :: dir.t/i.t");
  }

  @Test
  void aNestedSuiteHasItsOwnConfigAndAnEmptyOneIsNamed() {
    suite.python("lit.cfg", "");
    suite.write("n/lit.toml", "name = 'nested'");
    suite.write("void/lit.toml", "");
    suite.tests("a.t", "n/b.any");
    assertThat(suite.names(".")).containsExactly("py :: a.t", "nested :: b.any");
    assertThat(suite.said(Level.WARNING)).containsExactly("test suite 'void' contained no tests");
  }

  @Test
  void aTestNamedTwiceRunsOnce() {
    suite.write("s/lit.toml", "");
    suite.tests("s/d/a.t");
    suite.link("alias", "s");
    assertThat(suite.names("s/d/a.t", "s", "s/d/../d", "alias/d/a.t"))
        .containsExactly("s :: d/a.t");
    assertThat(suite.messages).isEmpty();
  }

  @Test
  void aMissingPathBesideAGoodOneIsAnError() {
    suite.write("lit.toml", "");
    suite.tests("a.t");
    assertThatThrownBy(() -> suite.discover("a.t", "typo.t"))
        .isInstanceOf(JlitException.class)
        .hasMessage("typo.t: no such file or folder");
  }

  @Test
  void aNamedFileThatIsNoTestGetsAWarningWithTheReason() {
    suite.write("lit.toml", "suffixes = ['.cu']");
    suite.tests("a.t");
    assertThat(suite.names("a.t")).isEmpty();
    assertThat(suite.said(Level.WARNING))
        .singleElement()
        .asString()
        .startsWith("input 'a.t' contained no tests")
        .contains(".cu");
  }

  @Test
  void aSiteConfigSeparatesSourceFromExecAndItsPathsStandForSources() {
    suite.python("src/lit.cfg.py", "config.test_source_root = os.path.dirname(__file__)");
    suite.write(
        "build/lit.site.cfg.py",
        "lit_config.load_config(config, os.path.dirname(__file__) + '/../src/lit.cfg.py')");
    suite.tests("src/d/a.t", "src/b.t");
    TestCase test = suite.discover("build/d/a.t").tests().get(0);
    assertThat(test.source()).isEqualTo(suite.root.resolve("src/d/a.t"));
    assertThat(test.execPath()).isEqualTo(suite.root.resolve("build/d/a.t"));
    assertThatThrownBy(() -> suite.discover("build/d/gone.t")).hasMessageContaining("no such file");
  }

  @Test
  void aBuildFolderInsideTheSourceIsNotWalkedTwice() {
    suite.python(
        "build/lit.site.cfg",
        "config.test_source_root = os.path.dirname(os.path.dirname(__file__))");
    suite.tests("a.t", "build/generated.t");
    assertThat(suite.names("build")).containsExactly("py :: a.t");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\"src/lit.cfg.py\": \"build/lit.site.cfg.py\"}", "llvm-lit"})
  void theConfigMapSendsASourcePathToItsBuild(String map) {
    suite.write("src/lit.cfg.py", "raise Exception('needs its site config')");
    suite.python("build/lit.site.cfg.py", "config.test_source_root = 'src'");
    suite.write(
        "llvm-lit",
        """
      builtin_parameters = {'config_map': {'src/lit.cfg.py': 'build/lit.site.cfg.py'}}
      if __name__ == '__main__':
          raise Exception('would run lit')
      """);
    suite.tests("src/a.t");
    suite.params.put("config_map", map);
    assertThat(suite.discover("src/a.t").tests().get(0).execPath())
        .isEqualTo(suite.root.resolve("build/a.t"));
  }

  @Test
  void standaloneTestsRunOnlyWhenNamed() {
    suite.python("lit.cfg", "config.suffixes = []; config.standalone_tests = True");
    suite.tests("a.any", "b.any");
    assertThat(suite.names(".", "a.any")).containsExactly("py :: a.any");
  }

  @Test
  void theConfigPrefixPicksOtherFilesAndNeverFallsBackToNoConfig() {
    suite.write("s/lit.toml", "name = 'usual'");
    suite.write("s/gpu.toml", "name = 'gpu'");
    suite.tests("s/a.t", "bare/b.t");
    suite.options = builder -> builder.configPrefix("gpu");
    assertThat(suite.names("s", "bare")).containsExactly("gpu :: a.t");
  }

  @Test
  void tomlWinsOverPythonAndNeedsNoPython() {
    suite.write("lit.cfg.py", "raise Exception");
    suite.write("lit.toml", "name = 'toml'");
    suite.write("d/lit.local.cfg", "raise Exception");
    suite.write("d/lit.local.toml", "timeout = 3");
    suite.environment.put("PATH", "");
    assertThat(suite.config("d").timeoutSeconds()).isEqualTo(3);
  }

  @Test
  void aLocalConfigOfTheOtherLanguageIsRefused() {
    suite.python("lit.cfg", "");
    suite.write("d/lit.local.toml", "");
    assertThat(suite.error()).startsWith("d/lit.local.toml: a TOML local config cannot");
    suite.write("lit.toml", "");
    suite.write("e/lit.local.cfg", "");
    assertThat(suite.error()).startsWith("e/lit.local.cfg: a Python local config needs");
  }

  @Test
  void aSymlinkLoopIsWalkedOnce() {
    suite.write("lit.toml", "name = 's'");
    suite.tests("top.t", "a/a.t", "b/b.t", "c/c.t");
    suite.link("a/up", "..");
    suite.link("a/outside", "../..");
    suite.link("a/self", ".");
    suite.link("a/to-b", "../b");
    suite.link("b/to-c", "../c");
    suite.link("c/to-a", "../a");
    assertThat(suite.names("."))
        .containsExactly("s :: top.t", "s :: a/a.t", "s :: b/b.t", "s :: c/c.t");
  }

  @Test
  void suitesThatLinkToEachOtherAreWalkedOnce() {
    suite.write("a/lit.toml", "");
    suite.write("b/lit.toml", "");
    suite.tests("a/a.t", "b/b.t");
    suite.link("a/other", "../b");
    suite.link("b/other", "../a");
    assertThat(suite.names("a")).containsExactly("a :: a.t", "b :: b.t");
  }

  @Test
  void aLinkOutsideALoopGivesASecondSetOfTestsAsUnderLit() {
    suite.write("lit.toml", "name = 's'");
    suite.tests("common/a.t");
    suite.link("gpu/shared", "../common");
    assertThat(suite.names(".")).containsExactly("s :: common/a.t", "s :: gpu/shared/a.t");
  }

  @Test
  void aLinkIntoASuiteUsesThatSuitesConfig() {
    suite.write("s/lit.toml", "");
    suite.tests("s/a.t");
    suite.link("shortcut.t", "s/a.t");
    assertThat(suite.names("shortcut.t")).containsExactly("s :: a.t");
  }

  @Test
  void withoutAConfigAFolderHoldsTheFilesWithRunLines() throws IOException {
    suite.tests(
        "d/a.cu",
        "d/sub/b",
        "d/Inputs/i.cu",
        "d/Output/o.cu",
        "d/.cache/c.cu",
        "d/README.md",
        "d/a.cu~");
    suite.write("d/helper.h", "#define DRY_RUN: \"RUN: no\"\n");
    suite.write("d/late.ll", "; filler\n".repeat(2000) + "; RUN: true\n");
    suite.write("d/object.o", "\0\1RUN: junk");
    Files.writeString(suite.root.resolve("d/wide.cu"), "// RUN: true\n", StandardCharsets.UTF_16);
    assertThat(suite.names("d"))
        .containsExactly("d :: a.cu", "d :: late.ll", "d :: wide.cu", "d :: sub/b");
  }

  @Test
  void withoutAConfigAFileHasTheClangSubstitutionsAndFeatures() {
    Path clang = Tools.require("clang-19");
    suite.params.put("clang", "clang-19");
    Config config = suite.config(".");
    assertThat(config.origin()).isEqualTo(Config.Origin.NONE);
    assertThat(config.strict()).isTrue();
    assertThat(config.features())
        .contains("clang", "clang-19", "clang-15+")
        .doesNotContain("clang-20+");
    assertThat(substitute(config, "%clangxx; %clang_cl"))
        .isEqualTo(clang + " --driver-mode=g++; " + clang + " --driver-mode=cl");
    assertThat(substitute(config, "%clang_cc1"))
        .matches(".*clang-19 -cc1 -internal-isystem /.*19.*/include -nostdsysteminc");
  }

  @Test
  void aMissingClangMattersOnlyToALineThatUsesIt() {
    suite.environment.put("PATH", "");
    Config config = suite.config(".");
    assertThat(substitute(config, "echo clang %s")).isEqualTo("echo clang %s");
    assertThatThrownBy(() -> substitute(config, "not %clangxx %s"))
        .isInstanceOf(JlitException.class)
        .hasMessageStartingWith("%clangxx needs clang");
  }

  @Test
  void foldersWithoutALocalConfigShareOneConfig() {
    suite.python("lit.cfg", "");
    suite.tests("a.t", "x/b.t", "y/z/c.t");
    Discovered found = suite.discover(".");
    assertThat(found.tests())
        .hasSize(3)
        .allSatisfy(test -> assertThat(test.config()).isSameAs(found.suites().get(0).config()));
  }
}
