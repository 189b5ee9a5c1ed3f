package dev.jlit.runner.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.gate.Baseline;
import dev.jlit.runner.gate.BaselineComparison;
import dev.jlit.runner.gate.Judgement;
import dev.jlit.runner.gate.Runs;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.util.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HtmlReportTest {
  private static final String HOSTILE =
      "</script><!--<script>document.title='run'</script><img src=x>{{data}}";

  @TempDir Path folder;

  private Workspace suite() {
    return new Workspace(folder.resolve("suite"))
        .withToml("params = { v = '1' }")
        .write("a.test", "RUN: true")
        .write("out", "start é😀 here", HOSTILE, "value 1")
        .write(
            "<b>.test", "RUN: FileCheck %s -DV=%{v} < %S/out", "CHECK: here", "CHECK: value [[V]]");
  }

  private Browser open(Judgement judgement) throws IOException {
    Path page = folder.resolve("page.html");
    AtomicFile.write(page, out -> HtmlReport.write(judgement, out));
    Browser browser = new Browser(folder.resolve("profile"));
    browser.open(page);
    return browser;
  }

  @Test
  void aFailureIsShownBesideItsInputAndOutputStaysText() throws IOException {
    Workspace suite = suite().write("gone.test", "RUN: true");
    Baseline baseline = Runs.baseline(Runs.record(suite));
    Files.delete(suite.path("gone.test"));
    RunResult run = Runs.record(suite, options -> options.matrix("v", List.of("1", "2")));
    try (Browser page = open(new Judgement(run, BaselineComparison.of(baseline, run)))) {
      assertThat(page.evaluate("document.title")).startsWith("jlit: Gate failed: 3 regressions");
      assertThat(page.texts("#notices pre")).contains("gone.test [v=1]: was PASS, is gone");
      assertThat(page.texts("tbody th")).isEqualTo("s :: <b>.testdiffers|s :: a.test");
      assertThat(page.texts("tbody button")).isEqualTo("PASS1/1|FAIL0/1|PASS1/1|PASS1/1");
      assertThat(page.texts(".row.fail")).isEqualTo("3✗ CHECK: value [[V]]");
      assertThat(page.texts("mark.pass")).isEqualTo("here");
      assertThat(page.texts("mark.warn")).isEqualTo("value 1");
      assertThat(page.texts(".rows")).contains(HOSTILE);
      assertThat(page.evaluate("document.querySelectorAll('script, img').length")).isEqualTo("2");

      String background = "getComputedStyle(document.body).backgroundColor";
      Set<String> colours = new HashSet<>();
      for (String scheme : List.of("light", "dark")) {
        Map<String, String> feature = Map.of("name", "prefers-color-scheme", "value", scheme);
        page.call("Emulation.setEmulatedMedia", Map.of("features", List.of(feature)));
        colours.add(page.evaluate(background));
      }
      assertThat(colours).hasSize(2);
      assertThat(page.errors()).isEmpty();
    }
  }

  @Test
  void aRegressionComesBeforeTheKnownFailures() {
    Workspace suite = suite().write("a.test", "RUN: false").write("z.test", "RUN: true");
    Baseline baseline = Runs.baseline(Runs.record(suite));
    RunResult run = Runs.record(suite.write("z.test", "RUN: false"));
    PageData data = PageData.of(new Judgement(run, BaselineComparison.of(baseline, run)));
    assertThat(data.tables().get(0).rows())
        .map(PageData.Row::name)
        .containsExactly("s :: z.test", "s :: a.test", "s :: <b>.test");
  }

  @Test
  void theKeyboardSearchesFiltersAndMoves() throws IOException {
    RunResult run = Runs.record(suite(), options -> options.matrix("v", List.of("1", "2")));
    try (Browser page = open(new Judgement(run, null))) {
      page.press("/", "Enter", "ArrowDown", "ArrowLeft", "ArrowLeft");
      assertThat(page.texts("#detail h2")).isEqualTo("s :: a.test [v=1]");
      page.press("/", "Tab", "Tab", "Tab", "Enter");
      assertThat(page.texts("[aria-pressed=true]")).isEqualTo("Failed1");
      assertThat(page.texts("#shown, #detail h2")).isEqualTo("1 of 2 tests|s :: <b>.test [v=2]");
      page.press("/", "i", "m", "g");
      assertThat(page.texts("#shown")).isEqualTo("1 of 2 tests");
      page.press("?");
      assertThat(page.texts("#shown")).isEqualTo("0 of 2 tests");
      assertThat(page.errors()).isEmpty();
    }
  }

  @Test
  void ofTwentyThousandTestsOnlyAPageIsDrawnButAllAreSearched() throws IOException {
    RunResult run = Copies.of(Runs.record(suite(), o -> o.param("v", "2")), 20_000, "d");
    try (Browser page = open(new Judgement(run, null))) {
      String rows = "document.querySelectorAll('tbody tr').length";
      assertThat(page.evaluate(rows)).isEqualTo("200");
      page.evaluate("document.querySelector('.more').click()");
      assertThat(page.evaluate(rows)).isEqualTo("400");
      page.press("/", "d", "1", "9", "9", "9", "9", "/");
      assertThat(page.texts("tbody th")).isEqualTo("s :: d19999/a.test");
      assertThat(page.errors()).isEmpty();
    }
  }
}
