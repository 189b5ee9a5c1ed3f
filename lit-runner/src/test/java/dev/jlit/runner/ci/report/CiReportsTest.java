package dev.jlit.runner.ci.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.ci.baseline.Baseline;
import dev.jlit.runner.ci.baseline.BaselineComparison;
import dev.jlit.runner.ci.baseline.Judgement;
import dev.jlit.runner.ci.baseline.Runs;
import dev.jlit.runner.result.RunResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CiReportsTest {
  @TempDir Path folder;

  private List<String> annotations(Judgement judgement) {
    // Files are stored relative to the run's folder, and are read back from this process's.
    return new Annotations(folder).of(judgement);
  }

  private static String markdown(RunResult run) {
    return Runs.text(out -> MarkdownReport.write(new Judgement(run, null), Long.MAX_VALUE, out));
  }

  @Test
  void anAnnotationPointsAtTheFailedCheckOrElseTheRunLine() {
    Workspace suite =
        new Workspace(folder)
            .withToml()
            .write("a,b.test", "RUN: echo 100%% off | FileCheck %s", "", "CHECK: 100% on")
            .write("c.test", "RUN: true", "RUN: cat %S/out %S/none")
            .write("out", "::warning::printed by the test\r");
    List<String> lines = annotations(new Judgement(Runs.record(suite), null));
    assertThat(lines).hasSize(2).noneMatch(line -> line.contains("\n") || line.contains("\r"));
    assertThat(lines.get(0))
        .startsWith("::error file=a%2Cb.test,line=3,title=s %3A%3A a%2Cb.test::")
        .contains("100%25 on", "%0A");
    assertThat(lines.get(1)).startsWith("::error file=c.test,line=2,");
  }

  @Test
  void withABaselineOnlyWhatGotWorseIsAnnotated() throws IOException {
    Workspace suite =
        new Workspace(folder)
            .withToml()
            .write("a.test", "RUN: false")
            .write("b.test", "RUN: false")
            .write("c.test", "RUN: true");
    Baseline baseline = Runs.baseline(Runs.record(suite));
    Files.delete(suite.write("b.test", "RUN: false", "RUN: cat none").path("c.test"));
    RunResult run = Runs.record(suite);
    List<String> lines = annotations(new Judgement(run, BaselineComparison.of(baseline, run)));
    assertThat(lines).hasSize(2).endsWith("::error title=s %3A%3A c.test::was PASS, is gone");
    assertThat(lines.get(0)).startsWith("::error file=b.test,line=2,");
  }

  @Test
  void markdownKeepsNamesAndOutputAsText() {
    Workspace suite =
        new Workspace(folder)
            .withToml("matrix = { v = ['a|b', '<i>'] }")
            .write("*x*.test", "RUN: echo '```` <b>' | FileCheck %s", "CHECK: ```` <u>");
    assertThat(markdown(Runs.record(suite)))
        .startsWith("## ❌ 1 test failed (2 failed results)\n")
        .contains("| Test | v=a\\|b | v=\\<i\\> |\n", "| s :: \\*x\\*.test | ❌ FAIL 0/1 |")
        .containsPattern("(?s)\n`````text\n.*<b>.*\n`````\n");
  }

  @Test
  void markdownStaysWithinGitHubsLimitAndSaysSo() {
    Workspace suite = new Workspace(folder).withToml().write("a.test", "RUN: false");
    RunResult one = Runs.record(suite);
    String page = markdown(Copies.of(one, 5000, "é".repeat(6000)));
    assertThat(page.getBytes(UTF_8).length).isLessThan(1 << 20);
    assertThat(page).startsWith("## ❌ 5000 tests failed").endsWith("limit on size.\n");
  }
}
