package dev.jlit.runner.ci.baseline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jlit.runner.Tools;
import dev.jlit.runner.Workspace;
import dev.jlit.runner.result.RunResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GateRulesTest {
  @TempDir Path folder;

  private Workspace suite() {
    return new Workspace(folder).withToml();
  }

  /** Each script has its lines between slashes. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          RUN: true                        | RUN: true                        |
          RUN: true                        | RUN: echo edited                 |
          RUN: true                        | RUN: false                       | was PASS, is FAIL
          RUN: true                        | REQUIRES: gpu/RUN: true          | was PASS, is UNSUPPORTED
          RUN: true                        | XFAIL: */RUN: false              | was PASS, is XFAIL
          RUN: true                        | no directive                     | was PASS, is UNRESOLVED, and cannot be a known failure: it has no verdict
          RUN: true/RUN: echo              | RUN: true/RUN: %if gpu %{echo%}  | only 1 RUN lines pass, and 2 did
          RUN: false                       | RUN: false                       |
          RUN: false                       | RUN: true                        |
          RUN: false                       | REQUIRES: gpu/RUN: false         |
          RUN: false                       | XFAIL: */RUN: false              |
          RUN: false                       | XFAIL: */RUN: true               | was FAIL, is XPASS
          RUN: false                       | no directive                     | was FAIL, is UNRESOLVED, and cannot be a known failure: it has no verdict
          RUN: false/RUN: true             | moved//RUN: true/RUN:    false   |
          RUN: not true/RUN: true          | RUN: not \\/RUN: true/RUN: true  |
          RUN: false/RUN: true             | RUN: false/RUN: true/RUN: not :  | newly failing: RUN at line 3
          RUN: false/RUN: true             | RUN: true/RUN: not true          | newly failing: RUN at line 2
          RUN: false                       | RUN: false/RUN: false            | newly failing: RUN at line 2
          RUN: false/RUN: true             | RUN: false                       | only 0 RUN lines pass, and 1 did
          RUN: false/RUN: true             | REQUIRES: gpu/RUN: false         | was FAIL, is UNSUPPORTED
          XFAIL: */RUN: false/RUN: true    | XFAIL: */RUN: false/RUN: not :   | newly failing: RUN at line 3
          REQUIRES: gpu/RUN: false         | RUN: false                       | was UNSUPPORTED, is FAIL
          REQUIRES: gpu/RUN: true          | RUN: true                        |
          """)
  void onlyWhatGotWorseIsARegression(String before, String after, @Nullable String reason) {
    Workspace suite = suite().write("a.test", before.split("/", -1)).write("b.test", "RUN: true");
    Baseline baseline = Runs.baseline(Runs.record(suite));
    suite.write("a.test", after.split("/", -1));
    assertThat(Runs.regressions(baseline, Runs.record(suite)))
        .isEqualTo(reason == null ? List.of() : List.of("s :: a.test: " + reason));
  }

  @Test
  void aFixedLineDoesNotPayForABrokenOne() {
    Workspace suite =
        suite().write("a.test", "RUN: cat %S/one", "RUN: cat %S/two").write("one", "");
    Baseline baseline = Runs.baseline(Runs.record(suite));
    assertThat(suite.path("one").toFile().renameTo(suite.path("two").toFile())).isTrue();
    assertThat(Runs.regressions(baseline, Runs.record(suite)))
        .containsExactly("s :: a.test: newly failing: RUN at line 1");
  }

  @Test
  void aLineThatPassedMustStillRun() {
    Workspace suite = suite().write("a.test", "RUN: false", "RUN: true");
    Baseline baseline = Runs.baseline(Runs.record(suite));
    assertThat(Runs.regressions(baseline, Runs.record(suite, options -> options.keepGoing(false))))
        .containsExactly("s :: a.test: passed, and did not run now: RUN at line 2");
  }

  @Test
  void aKnownFailureMayNotBecomeATimeout() {
    Workspace suite = suite().write("a.test", "RUN: xargs sleep < %S/time").write("time", "bad");
    Baseline baseline = Runs.baseline(Runs.record(suite));
    suite.withToml("timeout = 1").write("time", "60");
    assertThat(Runs.regressions(baseline, Runs.record(suite)))
        .containsExactly("s :: a.test: was FAIL, is TIMEOUT");
  }

  @Test
  void aNewTestMustPassAndAFixedOneIsReported() {
    Workspace suite = suite().write("a.test", "RUN: false").write("b.test", "RUN: false");
    Baseline baseline = Runs.baseline(Runs.record(suite));
    suite.write("a.test", "RUN: true").write("c.test", "RUN: false").write("d.test", "RUN: true");
    assertThat(BaselineComparison.of(baseline, Runs.record(suite)).changes())
        .map(change -> change.kind() + " " + change.name())
        .containsExactly("FIXED s :: a.test", "KNOWN s :: b.test", "REGRESSION s :: c.test");
  }

  @Test
  void aRunThatStoppedEarlyNeitherPassesNorBecomesABaseline() {
    Workspace suite = suite().write("a.test", "RUN: false").write("b.test", "RUN: true");
    Baseline baseline = Runs.baseline(Runs.record(suite));
    RunResult stopped = Runs.record(suite, options -> options.workers(1).maxFailures(1));
    assertThat(BaselineComparison.of(baseline, stopped).summary())
        .isEqualTo("Gate failed: the run is incomplete; 0 regressions, 1 known failure, 0 fixed");
    assertThatThrownBy(() -> BaselineUpdate.of(baseline, stopped))
        .hasMessageContaining("incomplete");
  }

  @Test
  void aTestIsGoneOnlyIfItWasLookedFor() throws IOException {
    Workspace suite = suite();
    List.of("x/a.test", "x/b.test", "x/c.test", "y/d.test")
        .forEach(name -> suite.write(name, "RUN: true"));
    Baseline baseline = Runs.baseline(Runs.record(suite));
    assertThat(Runs.regressions(baseline, Runs.record(suite, o -> o.selection().filter("d"))))
        .isEmpty();
    assertThat(Runs.regressions(baseline, Runs.record(suite, o -> o.selection().shard(2, 3))))
        .isEmpty();
    Files.delete(suite.path("x/a.test"));
    assertThat(Runs.regressions(baseline, Runs.record(suite, "y", "x/b.test"))).isEmpty();
    assertThat(Runs.regressions(baseline, Runs.record(suite, "x")))
        .containsExactly("s :: x/a.test: was PASS, is gone");
  }

  @Test
  void aTestIsGoneWhenTheRunIsGivenTheBuildTree() throws IOException {
    Workspace suite = new Workspace(folder);
    Tools.require("python3");
    suite.write("src/a.test", "RUN: true").write("src/b.test", "RUN: true");
    suite.write(
        "build/lit.site.cfg.py",
        "import os, lit.formats",
        "config.name, config.suffixes, config.test_format = 's', ['.test'], lit.formats.ShTest()",
        "config.test_exec_root = os.path.dirname(__file__)",
        "config.test_source_root = os.path.dirname(config.test_exec_root) + '/src'");
    Baseline baseline = Runs.baseline(Runs.record(suite, "build"));
    Files.delete(suite.path("src/a.test"));
    assertThat(Runs.regressions(baseline, Runs.record(suite, "build")))
        .containsExactly("s :: a.test: was PASS, is gone");
  }

  @Test
  void aWholeSuiteCanBeGoneInAnotherCheckout() {
    Workspace first = new Workspace(folder.resolve("first"));
    Workspace second = new Workspace(folder.resolve("second"));
    for (Workspace checkout : List.of(first, second)) {
      checkout.write("t/deep/one/lit.toml", "name = 'one'\nsuffixes = ['.test']");
      checkout.write("t/deep/one/a.test", "RUN: true");
    }
    first.write("t/two/lit.toml", "name = 'two'\nsuffixes = ['.test']");
    first.write("t/two/b.test", "RUN: true");
    Baseline baseline = Runs.baseline(Runs.record(first, "t"));
    assertThat(Runs.regressions(baseline, Runs.record(second, "t/deep"))).isEmpty();
    assertThat(Runs.regressions(baseline, Runs.record(second, "t")))
        .containsExactly("two :: b.test: was PASS, is gone");
  }

  @Test
  void theBaselineOfAnotherSuiteIsRefused() {
    Workspace suite = suite().write("a.test", "RUN: true");
    Baseline baseline = Runs.baseline(Runs.record(suite));
    RunResult renamed = Runs.record(suite.write("lit.toml", "name = 't'\nsuffixes = ['.test']"));
    assertThatThrownBy(() -> BaselineComparison.of(baseline, renamed))
        .hasMessage("the baseline has no test of 't'; is it another suite's?");
  }

  @Test
  void eachCellIsHeldToItsOwnEntriesAndANewOneToAll() {
    Workspace suite =
        suite().withToml("params = { v = '1' }").write("a.test", "RUN: test %{v} = 1");
    Baseline both = Runs.baseline(Runs.record(suite, o -> o.matrix("v", List.of("1", "2"))));
    assertThat(Runs.regressions(both, Runs.record(suite, o -> o.param("v", "2")))).isEmpty();
    RunResult wider = Runs.record(suite, o -> o.matrix("v", List.of("2", "3")));
    assertThat(Runs.regressions(both, wider))
        .containsExactly("s :: a.test [v=3]: was PASS, is FAIL");
    Baseline plain = Runs.baseline(Runs.record(suite, o -> o.param("v", "1")));
    assertThat(Runs.regressions(plain, wider)).hasSize(2);
  }
}
