package dev.jlit.runner.suite.config.toml;

import static dev.jlit.runner.result.ResultCode.PASS;
import static dev.jlit.runner.result.ResultCode.UNRESOLVED;
import static dev.jlit.runner.result.ResultCode.UNSUPPORTED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.result.TestResult;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EnabledOnOs(OS.LINUX)
class BrokenProbesTest {
  @TempDir Path folder;

  private Workspace suiteWithTool(String interpreter, String script, String... toml) {
    Workspace suite = new Workspace(folder).withToml(toml).write("zcc", "#!" + interpreter, script);
    assertThat(suite.path("zcc").toFile().setExecutable(true)).isTrue();
    return suite;
  }

  private static void assertOnlyWhatDependsOnItIsUndecided(
      Workspace suite, String feature, String regex, String words) {
    suite
        .write("a.test", "REQUIRES: " + feature, "RUN: true")
        .write("b.test", "UNSUPPORTED: " + regex, "RUN: true")
        .write("c.test", "XFAIL: !" + feature, "RUN: false")
        .write("d.test", "RUN: %if " + feature + " %{ false %} %else %{ true %}")
        .write("e.test", "REQUIRES: derived", "RUN: true")
        .write("f/lit.local.toml", "requires = ['" + feature + "']")
        .write("f/a.test", "RUN: true")
        .write("y.test", "REQUIRES: system-linux || " + feature, "RUN: true")
        .write("z.test", "REQUIRES: " + feature, "UNSUPPORTED: system-linux", "RUN: true");
    List<TestResult> tests = suite.run(suite.options()).tests();
    assertThat(tests.subList(0, 6))
        .allSatisfy(
            test -> {
              assertThat(test.code()).as(test.id().path()).isEqualTo(UNRESOLVED);
              assertThat(test.note()).contains(words);
            });
    assertThat(tests.subList(6, 8)).extracting(TestResult::code).containsExactly(PASS, UNSUPPORTED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
    /bin/sh => kill -SEGV $$ => exited with 139
    /bin/sh => echo zcc: error while loading shared libraries: libz.so >&2; exit 127 => libz.so
    /no/such/shell => true => zcc
    """)
  void aProbeThatBreaksDownLeavesItsFeatureUndecided(String shell, String script, String words) {
    Workspace suite =
        suiteWithTool(
            shell,
            script,
            "[features]",
            "nvptx = { probe = './zcc' }",
            "derived = { requires = ['nvptx'] }");
    assertOnlyWhatDependsOnItIsUndecided(suite, "nvptx", "nv{{.*}}", words);
  }

  @Test
  void aToolThatTellsNoVersionLeavesItsVersionsUndecided() {
    Workspace suite =
        suiteWithTool(
            "/bin/sh",
            "echo licence server 2.1 is down >&2; exit 1",
            "path = ['.']",
            "[tools.zcc]",
            "[features]",
            "derived = { requires = ['zcc-3.2+'] }");
    assertOnlyWhatDependsOnItIsUndecided(suite, "zcc-3+", "zcc-{{.*}}", "is down");
  }

  @Test
  void aProbeThatSaysNoHasItsWordsInTheReason() {
    Workspace suite =
        suiteWithTool(
            "/bin/sh",
            "echo no such target; exit 1",
            "requires = ['nvptx']",
            "[features]",
            "nvptx = { probe = './zcc' }");
    TestResult result = suite.write("a.test", "RUN: true").runOne();
    assertThat(result.code()).isEqualTo(UNSUPPORTED);
    assertThat(result.note()).contains("its probe exited with 1: no such target");
  }
}
