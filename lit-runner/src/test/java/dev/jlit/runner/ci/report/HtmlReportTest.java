package dev.jlit.runner.ci.report;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.ci.baseline.Baseline;
import dev.jlit.runner.ci.baseline.BaselineComparison;
import dev.jlit.runner.ci.baseline.Judgement;
import dev.jlit.runner.ci.baseline.Runs;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.util.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The tests share one browser, which takes long to start. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Execution(ExecutionMode.SAME_THREAD)
class HtmlReportTest {
  private static final String HOSTILE =
      "</script><!--<script>document.title='run'</script><img src=x>{{data}}";
  private static final String SELECTED = "#detail h2";

  @TempDir static Path profile;
  @TempDir Path folder;

  private @Nullable Chromium browser;

  @AfterEach
  void thePageRaisedNoError() {
    assertThat(browser == null ? List.of() : browser.errors).isEmpty();
  }

  @AfterAll
  void closeTheBrowser() throws IOException {
    if (browser != null) {
      browser.close();
    }
  }

  private Workspace suite() {
    return new Workspace(folder.resolve("suite"))
        .withToml("params = { v = '1' }")
        .write("a.test", "RUN: true")
        .write("out", "start é😀 here", HOSTILE, "the value is 1")
        .write(
            "<b>.test",
            "RUN: FileCheck %s -DV=%{v} < %S/out",
            "CHECK: here",
            "CHECK: the value is [[V]]");
  }

  /** A test that fails in the middle of a line such as {@code clang -###} prints. */
  private static Workspace withLongLine(Workspace suite, String name) {
    String flags = IntStream.range(0, 400).mapToObj(i -> "\"-f" + i + "\"").collect(joining(" "));
    return suite
        .write("jobs", flags + " \"-target-cpu\" \"sm_35\" \"-O2\" " + flags)
        .write(name, "RUN: FileCheck %s < %S/jobs", "CHECK: \"-target-cpu\" \"sm_52\" \"-O2\"");
  }

  private static RunResult matrix(Workspace suite, String... values) {
    return Runs.record(suite, options -> options.matrix("v", List.of(values)));
  }

  private Chromium open(Judgement judgement) throws IOException {
    Path page = Files.createTempFile(folder, "page", ".html");
    AtomicFile.write(page, out -> HtmlReport.write(judgement, out));
    return open(page);
  }

  private Chromium open(Path page) throws IOException {
    if (browser == null) {
      browser = new Chromium(profile);
    }
    browser.resize(1366, 768);
    browser.open(page);
    return browser;
  }

  @Test
  void thePageOfARunAndOfItsMergeSayWhatTheConsoleSaid() throws IOException {
    Workspace suite =
        withLongLine(suite(), "long.test")
            .write(
                "crash.test",
                "RUN: sh -c 'echo boom >&2; kill -SEGV $$' | FileCheck %s",
                "CHECK: x")
            .write("two.test", "RUN: false", "RUN: true", "RUN: echo a | diff - %S/out")
            .write("unresolved.test", "no commands");
    String console =
        suite.jlit(".", "-Dv=2", "--keep-going", "-o", "../r.json", "--html", "../run.html").out();
    suite.jlit("merge", "../r.json", "--html", "../merged.html");
    for (String file : List.of("run.html", "merged.html")) {
      Browser page = open(folder.resolve(file));
      page.click(".tab", "Tools");
      assertThat(page.texts("#headline, .setup pre")).isEqualTo("5 tests failed|-Dv=2");
      page.click(".tab", "Tests");
      page.press("/", "Enter");
      for (int row = 0; row < 5; row++) {
        page.evaluate(
            """
            document.querySelectorAll('.cause:not([open])').forEach(cause => {
              cause.open = true;
              cause.dispatchEvent(new Event('toggle'));
            })""");
        String shown =
            page.evaluate(
                """
                [...document.querySelectorAll('.diagnosis, .rerun code')]
                  .map(e => (e.matches('code') ? 'rerun: ' : '') + e.textContent).join('\\n')""");
        assertThat(shown).contains("rerun: ").isEqualTo(explanation(console, page.texts(SELECTED)));
        page.press("ArrowDown");
      }
    }
  }

  /** The rows under a test's result line, less their indentation and the tally. */
  private static String explanation(String console, String test) {
    return console
        .lines()
        .dropWhile(row -> !row.contains(": " + test + " ("))
        .skip(1)
        .filter(row -> !row.isEmpty() && !row.contains(" RUN lines passed"))
        .takeWhile(row -> row.startsWith("  "))
        .map(row -> row.substring(2))
        .collect(joining("\n"));
  }

  @Test
  void aFailureIsShownWithItsInputAndOutputStaysText() throws IOException {
    Workspace suite = suite().write("gone.test", "RUN: true");
    Baseline baseline = Runs.baseline(Runs.record(suite));
    Files.delete(suite.path("gone.test"));
    RunResult run = matrix(suite, "1", "2");
    Chromium page = open(new Judgement(run, BaselineComparison.of(baseline, run)));
    assertThat(page.evaluate("document.title")).startsWith("jlit: Gate failed: 3 regressions");
    assertThat(page.texts(".notice"))
        .startsWith("2 regressions not in the table")
        .contains("gone.test [v=1]: was PASS, is gone");
    assertThat(page.texts("tbody th")).isEqualTo("<b>.test|a.test");
    assertThat(page.texts("tbody button")).isEqualTo("PASS1/1|FAIL0/1|PASS1/1|PASS1/1");
    assertThat(page.texts(".input mark")).isEqualTo("here|1");
    assertThat(page.texts(".input")).contains(HOSTILE);
    assertThat(page.evaluate("document.querySelectorAll('script, img').length")).isEqualTo("2");
    assertThat(page.evaluate("Object.keys(VERDICTS)").split(","))
        .containsExactlyInAnyOrderElementsOf(
            Arrays.stream(ResultCode.values()).map(Enum::name).toList());

    Set<String> colours = new HashSet<>();
    for (String scheme : List.of("light", "dark")) {
      Map<String, String> feature = Map.of("name", "prefers-color-scheme", "value", scheme);
      page.call("Emulation.setEmulatedMedia", Map.of("features", List.of(feature)));
      colours.add(page.evaluate("getComputedStyle(document.body).backgroundColor"));
    }
    assertThat(colours).hasSize(2);
  }

  @Test
  void theWordThatDiffersIsMarkedInViewAndItsCauseIsShared() throws IOException {
    Workspace suite = withLongLine(withLongLine(suite(), "x.test"), "y.test");
    Browser page = open(new Judgement(Runs.record(suite.write("z.test", "RUN: false")), null));
    assertThat(page.texts(".checks mark, .input mark")).isEqualTo("sm_52|sm_35");
    assertThat(page.shows(".input mark")).isTrue();
    page.click(".tab", "Shared causes");
    assertThat(page.texts(".shared")).startsWith("2 tests").contains("sm_35").doesNotContain("|");
    page.click(".shared");
    assertThat(page.texts("tbody th span")).isEqualTo("x.test|y.test");
  }

  @Test
  void countsNameTheirUnitAndARunOfNothingIsNotGreen() throws IOException {
    Browser page = open(new Judgement(matrix(suite(), "1", "2", "3"), null));
    page.click(".tab", "Tests");
    assertThat(page.texts("#about .fail, #filters button, #shown").split("\\|"))
        .containsExactly(
            "In the whole run: 1 test failed (2 failed results)",
            "All 2 tests",
            "Failing under both 1 test",
            "Failed 1 test",
            "Passed 2 tests",
            "Differing 1 test",
            "2 of 2 tests");

    RunResult nothing =
        Runs.record(
            suite().write("a.test", "REQUIRES: gpu", "RUN: true"),
            options -> options.selection().allowEmptyRuns(true),
            "a.test");
    assertThat(nothing.passed()).isTrue();
    assertThat(open(new Judgement(nothing, null)).texts("h1.warn"))
        .isEqualTo("No test was executed");
    Judgement green = new Judgement(Runs.record(suite()), null).onlyNotable();
    assertThat(open(green).texts("h1.pass")).isEqualTo("No test failed");
  }

  @Test
  void regressionsAndFixesComeBeforeTheKnownFailures() throws IOException {
    Workspace suite =
        suite()
            .write("a.test", "RUN: false")
            .write("m.test", "RUN: false")
            .write("z.test", "RUN: true");
    Baseline baseline = Runs.baseline(Runs.record(suite));
    RunResult run = Runs.record(suite.write("m.test", "RUN: true").write("z.test", "RUN: false"));
    Browser page = open(new Judgement(run, BaselineComparison.of(baseline, run)).onlyNotable());
    assertThat(page.texts("tbody th span, tbody b"))
        .isEqualTo("z.test|FAIL|m.test|FIXED|a.test|KNOWN");
  }

  @Test
  void selectionFilterAndSearchSurviveAReloadAndBack() throws IOException {
    Browser page = open(new Judgement(matrix(suite(), "1", "2"), null));
    page.click(".tab", "Tests");
    String state = "#filters [aria-pressed=true], #shown, " + SELECTED;
    String atFirst = page.texts(state);
    page.press("/", "Enter", "ArrowDown", "ArrowLeft", "ArrowLeft");
    assertThat(page.texts(SELECTED)).isEqualTo("s :: a.test [v=1]");
    page.press("/", "Tab", "Tab", "Tab", "Enter", "/");
    page.type("img");
    String narrowed = "Failed 1 test|1 of 2 tests|s :: <b>.test [v=2]";
    assertThat(page.texts(state)).isEqualTo(narrowed);
    page.reload();
    assertThat(page.texts(state)).isEqualTo(narrowed);
    assertThat(page.evaluate("byId('search').value")).isEqualTo("img");
    page.back();
    assertThat(page.evaluate("byId('search').value")).isEmpty();
    page.back();
    assertThat(page.texts(SELECTED)).isEqualTo("s :: a.test [v=1]");
    page.back();
    assertThat(page.texts(state)).isEqualTo(atFirst);
  }

  @Test
  void aSearchOpensTheRunLineOrTheCheckThatHoldsIt() throws IOException {
    Workspace suite =
        suite()
            .write(
                "b.test",
                "RUN: false",
                "RUN: echo hello | FileCheck %s",
                "RUN: true --quietly",
                "CHECK: -fgpu-rdc");
    Browser page = open(new Judgement(Runs.record(suite), null));
    for (String word : List.of("-fgpu-rdc", "--quietly")) {
      page.press("/");
      page.type(word);
      assertThat(page.texts("#shown, " + SELECTED)).isEqualTo("1 of 3 tests|s :: b.test");
      assertThat(page.evaluate("[...CSS.highlights.get('hit')][0]")).isEqualTo(word);
      page.press("Enter");
    }
  }

  @Test
  void inAWideMatrixTheNameAndTheHeadingStayInView() throws IOException {
    String[] values = IntStream.range(0, 24).mapToObj(Integer::toString).toArray(String[]::new);
    Browser page = open(new Judgement(matrix(suite(), values), null));
    page.follow("test=s :: <b>.test [v=0]");
    page.press("/", "Enter");
    for (int column = 1; column < values.length; column++) {
      page.press("ArrowRight");
    }
    assertThat(page.texts(SELECTED)).endsWith("[v=23]");
    for (String part : List.of("[aria-current]", "tbody th", "[title='v=23']")) {
      assertThat(page.shows(part)).as(part).isTrue();
    }
  }

  @Test
  void theTimelineLeadsTheTableAndTheKeyboardAndTimeSorts() throws IOException {
    Browser page =
        open(
            new Judgement(
                Runs.record(suite().write("z.test", "RUN: sleep 1"), o -> o.workers(1)), null));
    page.click(".sort", "Time");
    assertThat(page.texts("tbody tr:first-child th")).isEqualTo("z.test");
    page.press("/");
    page.type("a.test");
    page.click(".tab", "Timeline");
    page.evaluate(
        """
        (canvas => new Promise(drawn => requestAnimationFrame(drawn)).then(() => {
          const box = canvas.getBoundingClientRect();
          const place = { clientX: box.right - 10, clientY: box.top + 5 };
          canvas.dispatchEvent(new MouseEvent('click', place));
        }))(document.querySelector('canvas'))""");
    assertThat(page.texts("#shown, " + SELECTED)).isEqualTo("3 of 3 tests|s :: z.test");
    page.press("ArrowDown");
    assertThat(page.texts(SELECTED)).endsWith(page.texts("tbody tr:nth-child(2) th"));
  }

  @Test
  void aLeaseHasALaneInTheTimelineAndNamesItsDevice() throws IOException {
    Workspace suite = suite().write("z.test", "RUN: %{gpu} sleep 1");
    String uuid = "GPU-" + UUID.randomUUID();
    suite.write("bin/nvidia-smi", "#!/bin/sh", "echo '0, " + uuid + ", 9.0, Card'");
    assertThat(suite.path("bin/nvidia-smi").toFile().setExecutable(true)).isTrue();
    suite.variable("PATH", suite.path("bin") + ":" + System.getenv("PATH"));
    Browser page = open(new Judgement(Runs.record(suite, o -> o.workers(1)), null));
    page.click(".tab", "Timeline");
    page.evaluate(
        """
        (canvas => new Promise(drawn => requestAnimationFrame(drawn)).then(() => {
          const box = canvas.getBoundingClientRect();
          const place = { clientX: box.right - box.width / 5, clientY: box.top + 40 };
          canvas.dispatchEvent(new MouseEvent('click', place));
        }))(document.querySelector('canvas'))""");
    assertThat(page.texts("#detail .title")).contains("z.test", "GPU 0 (Card, " + uuid + ") for");
  }

  @Test
  void ofTwentyThousandTestsAPageIsDrawnAndAllKeepTheirCauses() throws IOException {
    RunResult run = Copies.of(Runs.record(withLongLine(suite(), "x.test")), 20_000, "d");
    Browser page = open(new Judgement(run, null));
    assertThat(page.evaluate("document.querySelectorAll('tbody tr').length")).isEqualTo("200");
    page.press("/", "Enter", "End");
    assertThat(page.texts("#shown")).isEqualTo("20,000 of 20,000 tests, rows 19,801 to 20,000");
    assertThat(page.shows("[aria-current]")).isTrue();
    page.follow("q=d19997/+sm_52");
    assertThat(page.texts(SELECTED)).isEqualTo("s :: d19997/x.test");
    assertThat(page.texts(".note")).contains("too many failures");
    assertThat(page.texts(".diagnosis")).contains("sm_35");
  }
}
