package dev.jlit.runner.ci.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.Workspace.Output;
import dev.jlit.runner.ci.baseline.Judgement;
import dev.jlit.runner.ci.baseline.Runs;
import dev.jlit.runner.result.RunResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UpgradeReportsTest {
  @TempDir Path folder;

  private static List<Upgrade> upgrades(RunResult run) {
    return new MatrixUpgrades(new Judgement(run, null), Matrix.of(run)).all();
  }

  @Test
  void aTestNewlyFailsAlsoAtOneMoreLineOrBehindAnXfail() {
    Workspace suite =
        new Workspace(folder)
            .withToml(
                "matrix = { v = ['1', '2'] }", "[features]", "two = { probe = 'test %{v} = 2' }")
            .write("earlier.test", "RUN: test %{v} = 1", "RUN: false")
            .write("later.test", "RUN: test %{v} = 2", "RUN: false")
            .write("only-new.test", "REQUIRES: two", "RUN: false")
            .write("only-old.test", "UNSUPPORTED: two", "RUN: true")
            .write("xfail.test", "XFAIL: two", "RUN: test %{v} = 1")
            .write("xfail-both.test", "XFAIL: *", "RUN: false");
    Map<String, String> kinds = new TreeMap<>();
    for (TestChange test : upgrades(Runs.record(suite)).get(0).tests) {
      kinds.put(test.subject().id().path(), test.kind().name());
    }
    assertThat(kinds)
        .isEqualTo(
            Map.of(
                "earlier.test", "NEWLY_FAILING",
                "later.test", "STILL_FAILING",
                "only-new.test", "NEWLY_FAILING",
                "only-old.test", "NOT_COMPARED",
                "xfail.test", "NEWLY_FAILING",
                "xfail-both.test", "SAME"));
  }

  @Test
  void withASecondAxisATestCountsOnceAndOnlyAWholeComparisonIsGreen() {
    Workspace suite =
        new Workspace(folder)
            .withToml("matrix = { v = ['1', '2', '3'], w = ['a', 'b'] }")
            .write("a.test", "RUN: test %{v}%{w} != 1a -a %{v}%{w} != 1b");
    assertThat(upgrades(Runs.record(suite)))
        .map(it -> it.tone() + " " + it.title() + ": " + it.verdict())
        .containsExactly(
            "PASS v=2 -> v=3: no test newly fails",
            "PASS v=1 -> v=2: no test newly fails, 1 is fixed",
            "PASS w=a -> w=b: no test newly fails",
            "WARN v=1 -> v=3: no test newly fails, 1 is fixed; not all was checked");
  }

  @Test
  void theMarkdownOfDiffStartsWithTheNewestPairAndKeepsOutputAsText() {
    Output output =
        UpgradePages.compilers(folder)
            .jlit(
                "diff",
                "a-mention.test",
                "--matrix",
                "cc=cc-1,cc-2,cc-3",
                "--markdown",
                "/dev/stdout");
    assertThat(output.status()).isOne();
    assertThat(output.out())
        .containsSubsequence(
            "## ⚠️ `cc=cc-2 -> cc=cc-3`: 1 of 1 command changed\n",
            "| `` ",
            "<img src=x>`\\|@all `` |",
            "## ⚠️ `cc=cc-1 -> cc=cc-2`");
  }

  @Test
  void theMarkdownOfKernelsFitsAPullRequestAndAnUncheckedBudgetIsNotGreen() throws IOException {
    Path markdown = UpgradePages.manyKernels(folder, 2000).resolveSibling("many.md");
    assertThat(Files.readString(markdown))
        .startsWith("## ❌ `0.log -> 8.log`: 2000 kernels got worse\n")
        .contains("| `worse` | `k2000` | `sm_80` | `stack 0 -> 16000` |", "… and 1980 more.")
        .hasSizeLessThan(65_536);
    Workspace files =
        new Workspace(folder).write("cut.log", Files.readAllLines(folder.resolve("0.log")).get(0));
    assertThat(
            files.jlit("kernels", "cut.log", "--max-stack", "0", "--markdown", "many.md").status())
        .isEqualTo(2);
    assertThat(Files.readString(markdown))
        .startsWith("## ⚠️ `cut.log`: 1 kernel; not all was checked");
  }

  @Test
  void aReportReplacesNoInputTestOrSnapshot() throws IOException {
    Workspace suite = UpgradePages.compilers(folder).write("new.o", "object");
    for (String command :
        List.of(
            "kernels --html new.o old.o",
            "diff . --matrix cc=cc-1,cc-2 --markdown cpu.test",
            "diff . --snapshot s.md --markdown s.md")) {
      Output output = suite.jlit(command.split(" ", -1));
      assertThat(output.status()).isEqualTo(2);
      assertThat(output.err()).contains("a report would overwrite");
    }
    assertThat(Files.readString(suite.path("new.o"))).startsWith("object");
    assertThat(suite.jlit("diff", ".", "--write-snapshot", "s", "--html", "r.html").err())
        .contains("compares nothing");
  }

  @Test
  void theConsoleSharesACauseAcrossVersionsAndCountsTests() {
    Workspace suite = new Workspace(folder).withToml("matrix = { cc = ['cc', 'cc-19'] }");
    for (String tool : List.of("cc", "cc-19")) {
      suite.write(
          tool, "#!/bin/sh", "[ $1 = ok ] || { echo '" + tool + ": error: no' >&2; exit 1; }");
      assertThat(suite.path(tool).toFile().setExecutable(true)).isTrue();
    }
    List.of("a", "b", "c").forEach(name -> suite.write(name + ".test", "RUN: not %S/%{cc} ok"));
    List.of("d", "e").forEach(name -> suite.write(name + ".test", "RUN: %S/%{cc} bad"));
    assertThat(suite.write("f.test", "RUN: cat none").jlit(".").out())
        .contains(
            """
            Shared Causes (2):
              3 tests: cc succeeded, but `not` expects it to fail
              2 tests: cc: error: no
            """);
  }
}
